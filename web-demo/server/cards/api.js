import { Hono } from 'hono';
import { atEachAddress } from '../data-folder.js';
import { createForum } from './forum.js';
import { guardedRoute } from './guarded.js';
import { openParties } from './parties.js';

/**
 * An issuer of cards, an age gate and a forum. Their key, records and posts stay in the data folder over a restart.
 * @param {import('../data-folder.js').DataOptions} [options]
 */
export async function createCardsApi(options) {
  const partiesAt = atEachAddress(openParties, options);
  /** @type {Hono<{ Variables: { parties: import('./parties.js').Parties } }>} */
  const app = new Hono();
  return app
    .use(async (c, next) => {
      c.set('parties', await partiesAt(c.req.url));
      await next();
    })
    .get('/key', (c) => c.json(c.var.parties.publicKey.toText()))
    .all('/issuer/*', (c) => c.var.parties.issuer.handle(c.req.raw))
    .route('/', guardedRoute('age-gate'))
    .route('/', createForum());
}
