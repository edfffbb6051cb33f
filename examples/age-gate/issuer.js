// The issuer knows each person's date of birth, and never hears where a card is shown.
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { createCredentialIssuer } from 'pqveil/credential/http';
import { followKeyFolder } from 'pqveil/node';
import { SqliteSpentTokens } from 'pqveil/sqlite';

const DAY_MS = 86_400_000;
const dateIn = (days) => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);

/** Stands in for a check of identity, after which a person would get a code of their own. */
const PEOPLE = new Map([
  ['Bearer adult', { person: 'sample-adult', born: '1990-05-17' }],
  ['Bearer minor', { person: 'sample-minor', born: dateIn(-15 * 365) }],
]);

export async function createIssuerApp({ shopUrl }) {
  const records = await SqliteSpentTokens.open({ path: 'issuer.db' });
  const issuer = createCredentialIssuer({
    keys: await followKeyFolder({ folder: 'keys', type: 'credential', records }),
    records,
    authorize({ request }) {
      const known = PEOPLE.get(request.headers.get('authorization'));
      return known && { person: known.person, attributes: { born: known.born, expires: dateIn(7) } };
    },
  });
  return new Hono().use(cors({ origin: shopUrl })).all('*', (c) => issuer.handle(c.req.raw));
}
