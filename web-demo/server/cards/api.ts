import { Hono } from 'hono';
import { ageAtLeast } from 'pqveil/credential';
import { ADULT_AGE, BIRTH } from '../../shared/cards.ts';
import { openDatabase, openStore, type SectionOptions } from '../data-folder.ts';
import { createForum } from './forum.ts';
import { guardedRoute } from './guarded.ts';
import { createIssuer, openIssuerKey } from './issuer.ts';

/** An issuer of cards, an age gate and a forum. They share a folder here, where real ones would share only the public key. */
export async function createCardsApi(options: SectionOptions) {
  const key = await openIssuerKey(options);
  const { publicKey } = key;
  const records = await openStore(options);
  const issuer = createIssuer(key, records);
  const site = { origin: options.address.origin, publicKey, records, db: openDatabase(options) };

  const ageGate = guardedRoute(site, 'age-gate', {
    policy: ({ now }) => ({ where: { [BIRTH]: ageAtLeast(ADULT_AGE, { timeZone: 'UTC', now }) } }),
  });

  return new Hono()
    .get('/key', (c) => c.json(publicKey.toText()))
    .all('/issuer/*', (c) => issuer.handle(c.req.raw))
    .route('/', ageGate.api)
    .route('/', createForum(site));
}
