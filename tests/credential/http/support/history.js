// One person's dealings with all three servers, under new keys, for the fixture of what they record.
import { balanceKey, connect, guardOf, ISSUER, issuerKey, issuerOf, SHOP, shopOf } from './deployment.js';

export const DAY = new Date('2090-01-01T12:00Z');

export async function connectToAll(records) {
  const [key, shopKey] = await Promise.all([issuerKey(), balanceKey()]);
  const [issuer, shop] = [issuerOf(key, records), shopOf(shopKey, records)];
  const guard = guardOf(key, records, { policy: { rateLimit: { limit: 1, per: 'day' } } });
  const site = guard.protect(() => new Response());
  const handlers = { [ISSUER]: issuer.handle, [SHOP]: shop.handle };
  const route = (request) => (handlers[new URL(request.url).origin] ?? site)(request);
  return { issuer, client: connect(route).client };
}
