import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Hono } from 'hono';
import { Refusal } from '../refusal.js';
import { createForum } from './forum.js';
import { guardedRoute } from './guarded.js';
import { openParties } from './parties.js';

/** @typedef {import('./parties.js').Parties} Parties */

const DATA = process.env.PQVEIL_DEMO_DATA || fileURLToPath(new URL('../../../demo-data', import.meta.url));

/**
 * An issuer of cards, an age gate and a forum. Their key, records and posts stay in `folder` over a restart.
 *
 * Keys, scopes and a browser's wallet all belong to one host and port, which the server learns only from a request.
 * So each address has its own subfolder, which its first request opens.
 * @param {{ folder?: string, signal?: AbortSignal }} [options] `signal` closes the files.
 */
export async function createCardsApi({ folder = DATA, signal } = {}) {
  /** @type {Map<string, Promise<Parties>>} */
  const opened = new Map();

  /** @param {URL} address */
  async function open(address) {
    try {
      const parties = await openParties(join(folder, address.host.replace(':', '-')), address);
      if (signal?.aborted) await parties.close();
      else signal?.addEventListener('abort', parties.close);
      return parties;
    } catch (error) {
      opened.delete(address.host);
      console.error(error);
      throw new Refusal(503, 'no-data', 'The server cannot open its data folder. Its log says why.');
    }
  }

  /** @type {Hono<{ Variables: { parties: Parties } }>} */
  const app = new Hono();
  return app
    .use(async (c, next) => {
      const address = new URL(c.req.url);
      if (!['127.0.0.1', 'localhost'].includes(address.hostname))
        throw new Refusal(
          421,
          'wrong-address',
          'Cards work only at 127.0.0.1 or localhost. Open the demo there.',
        );
      const parties = opened.get(address.host) ?? open(address);
      opened.set(address.host, parties);
      c.set('parties', await parties);
      await next();
    })
    .get('/key', (c) => c.json(c.var.parties.publicKey.toText()))
    .all('/issuer/*', (c) => c.var.parties.issuer.handle(c.req.raw))
    .route('/', guardedRoute('age-gate'))
    .route('/', createForum());
}
