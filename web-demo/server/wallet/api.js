import { Hono } from 'hono';
import { IssuerKey } from 'pqveil/blind';
import { TILL } from '../../shared/wallet.js';
import { createGate, createGates } from './gates.js';
import { createIssuerApi } from './issuer.js';
import { createSite } from './site.js';
import { SpentSet } from './spent-set.js';

/**
 * An issuer, a site, a till and two gates, which share nothing but the issuer's public keys.
 *
 * What was spent lives in memory, so the keys must not outlive the process either: under a key that
 * survived a restart, every spent token would be good again.
 */
export async function createWalletApi({ spentCapacity = 100_000, gateCapacity = 1000 } = {}) {
  const tokenKey = await IssuerKey.generate();
  const voucherKey = await IssuerKey.generate();
  // The gates are offline, so they can catch a double spender only afterwards.
  const ticketKey = await IssuerKey.generate({ tracing: true });
  return new Hono()
    .route('/', createIssuerApi(tokenKey, voucherKey, ticketKey))
    .route('/site', createSite(tokenKey.publicKey, new SpentSet(spentCapacity)))
    .route(`/gates/${TILL}`, createGate(TILL, voucherKey.publicKey, new Map(), gateCapacity))
    .route('/gates', createGates(ticketKey.publicKey, gateCapacity));
}
