import { join } from 'node:path';
import { ageAtLeast } from 'pqveil/credential';
import { createCredentialGuard } from 'pqveil/credential/http';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { ADULT_AGE, BIRTH, POSTS_A_DAY } from '../../shared/cards.js';
import { createIssuer, issuerKeyAt } from './issuer.js';
import { SiteData } from './site-data.js';

/** @typedef {Awaited<ReturnType<typeof openParties>>} Parties */

/**
 * The issuer and the sites at one address. They share a folder here, where real ones would share only the public key.
 * @param {string} folder
 * @param {URL} address
 */
export async function openParties(folder, { origin, host }) {
  const key = await issuerKeyAt(join(folder, 'issuer.key'), host);
  const { publicKey } = key;
  const data = new SiteData(join(folder, 'sites.sqlite'));
  const records = await SqliteSpentTokens.open({ path: join(folder, 'records.sqlite') });
  const site = { origin, keys: [{ publicKey }], records, maxBodyBytes: 4096 };
  return {
    publicKey,
    data,
    issuer: createIssuer(key, records),
    guards: {
      'age-gate': createCredentialGuard({
        ...site,
        policy: ({ now }) => ({ where: { [BIRTH]: ageAtLeast(ADULT_AGE, { timeZone: 'UTC', now }) } }),
      }),
      'sign-in': createCredentialGuard({
        ...site,
        policy: { disclose: ['country'], pseudonym: { scope: 'forum' } },
      }),
      post: createCredentialGuard({
        ...site,
        policy: { rateLimit: { scope: 'forum', limit: POSTS_A_DAY, per: 'day' } },
      }),
    },
    async close() {
      data.close();
      await records.close();
    },
  };
}
