import { createHash } from 'node:crypto';
import { Hono } from 'hono';
import { createOprfHandler } from 'pqveil/oprf';
import { limitBody } from '../body.js';
import { Recent } from '../recent.js';
import { Refusal } from '../refusal.js';
import { Allowance } from './allowance.js';

/** @typedef {import('../../shared/oprf.js').Sighting} Sighting */

/** Room for the base oblivious transfers, which are most of any request. */
const MAX_BODY_BYTES = 1 << 20;

/**
 * The package's handler at `/oprf`, with a rate limit for each key, and what it saw at `/seen`.
 * @param {Omit<import('pqveil/oprf').OprfHandlerOptions, 'allow'> & {
 *   inputsPerMinute: number,
 *   accountOf?: (request: Request) => string,
 * }} options
 */
export function createEndpoint({ inputsPerMinute, accountOf, ...options }) {
  const allowance = new Allowance(inputsPerMinute);
  /** @type {Recent<Sighting>} */
  const seen = new Recent();
  /** @type {WeakMap<Request, Uint8Array>} */
  const bodies = new WeakMap();

  const handle = createOprfHandler({
    ...options,
    allow({ request, kind, count, cost, keyId }) {
      const verdict = allowance.spend(keyId, cost);
      const body = /** @type {Uint8Array} */ (bodies.get(request));
      const digest = createHash('sha256').update(body).digest('hex');
      const account = accountOf?.(request);
      seen.add({ kind, count, bytes: body.length, digest, account, isAllowed: verdict === true });
      return verdict;
    },
  });

  return new Hono()
    .get('/seen', (c) => c.json(seen.entries))
    .on(['POST', 'DELETE'], '/oprf', limitBody(MAX_BODY_BYTES), async (c) => {
      // Other origins cannot send this type without a preflight, so they cannot use up an allowance.
      if (c.req.header('Content-Type') !== 'application/octet-stream') {
        throw new Refusal(415, 'not-bytes', 'The content type must be application/octet-stream.');
      }
      // Only the log needs the body. Without one, this route would be `handle(c.req.raw)`.
      const body = new Uint8Array(await c.req.arrayBuffer());
      const request = new Request(c.req.url, { method: c.req.method, body });
      bodies.set(request, body);
      return handle(request);
    });
}
