import { Hono } from 'hono';
import { IssuerKey } from 'pqveil/blind';
import { createIssuer } from './issuer.js';
import { createSite } from './site.js';
import { SpentSet } from './spent-set.js';

/**
 * An issuer and a site that share nothing but the issuer's public key.
 *
 * The spent set lives in memory, so the key must not outlive the process either: under a key that
 * survived a restart, every spent credential would be good again.
 */
export async function createBlindApi({ spentCapacity = 100_000 } = {}) {
  const key = await IssuerKey.generate();
  return new Hono()
    .route('/issuer', createIssuer(key))
    .route('/site', createSite(key.publicKey, new SpentSet(spentCapacity)));
}
