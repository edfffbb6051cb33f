import { Hono } from 'hono';
import { IssuerKey } from 'pqveil/blind';
import { createGates } from './gates.js';
import { createIssuerApi } from './issuer.js';
import { createSite } from './site.js';
import { SpentSet } from './spent-set.js';

/**
 * An issuer, a site and two gates, which share nothing but the issuer's public keys.
 *
 * What was spent lives in memory, so the keys must not outlive the process either: under a key that
 * survived a restart, every spent token would be good again.
 */
export async function createWalletApi({ spentCapacity = 100_000, gateCapacity = 1000 } = {}) {
  const [tokenKey, ticketKey] = await Promise.all([IssuerKey.generate(), IssuerKey.generate()]);
  return new Hono()
    .route('/', createIssuerApi(tokenKey, ticketKey))
    .route('/site', createSite(tokenKey.publicKey, new SpentSet(spentCapacity)))
    .route('/gates', createGates(ticketKey.publicKey, gateCapacity));
}
