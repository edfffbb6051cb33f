import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Hono } from 'hono';
import { createOprfHandler, OprfKey } from 'pqveil/oprf';
import { limitBody } from '../body.js';
import { atEachAddress, keyAt } from '../data-folder.js';
import { Refusal } from '../refusal.js';
import { Allowance } from './allowance.js';
import { visitorLogs } from './visitor-logs.js';

/**
 * @typedef {object} Service
 * @property {string} name Of its section, and of its files in the data folder.
 * @property {number} inputsPerMinute For each key.
 * @property {number} maxBatch
 * @property {(request: Request) => string} [accountOf] With this, each account has a derived key.
 */

/** Room for a session's opening, and for the first request of a batch of 200. */
const MAX_BODY_BYTES = 1 << 20;
/** Openings are counted apart from inputs, so that a try at a password costs exactly one try. */
const OPENINGS_PER_MINUTE = 60;

/**
 * @param {string} folder
 * @param {string} name
 */
async function openData(folder, name) {
  const key = await keyAt(join(folder, `${name}.key`), OprfKey.fromText, () =>
    OprfKey.generate({ mode: 'gold' }),
  );
  const allowance = new Allowance(join(folder, `${name}.sqlite`));
  return { key, allowance, close: async () => allowance.close() };
}

/**
 * The package's handler at `/oprf`, with a rate limit for each key. `/key` has the public key, and `/seen` what the
 * server saw of this visitor.
 * @param {Service} service
 * @param {import('../data-folder.js').DataOptions} [options]
 */
export function createEndpoint({ name, inputsPerMinute, maxBatch, accountOf }, options) {
  const dataAt = atEachAddress((folder) => openData(folder, name), options);
  const logOf = visitorLogs(`/api/${name}`);
  /** @type {WeakMap<Request, (attempt: import('pqveil/oprf').OprfAttempt, isAllowed: boolean) => void>} */
  const recorders = new WeakMap();

  /** @param {Request} request */
  async function keyFor(request) {
    const { key } = await dataAt(request.url);
    return accountOf ? key.derive(accountOf(request)) : key;
  }

  const handle = createOprfHandler({
    key: keyFor,
    maxBatch,
    async allow(attempt) {
      const { request, kind, cost, keyId } = attempt;
      const perMinute = kind === 'open' ? OPENINGS_PER_MINUTE : inputsPerMinute;
      const verdict = (await dataAt(request.url)).allowance.spend(`${keyId} ${kind}`, { cost, perMinute });
      recorders.get(request)?.(attempt, verdict === true);
      return verdict;
    },
    onInconsistentPeer: ({ keyId }) =>
      console.warn(`A client failed a check under the ${name} key ${keyId}.`),
  });

  const api = new Hono()
    .get('/key', async (c) => c.json((await keyFor(c.req.raw)).publicKey.toText()))
    .get('/seen', (c) => c.json(logOf(c).entries))
    .on(['POST', 'DELETE'], '/oprf', limitBody(MAX_BODY_BYTES), async (c) => {
      // Other origins cannot send this type without a preflight, so they cannot use up an allowance.
      if (c.req.header('Content-Type') !== 'application/octet-stream') {
        throw new Refusal(415, 'not-bytes', 'The content type must be application/octet-stream.');
      }
      // Only the log needs the body. Without one, this route would be `handle(c.req.raw)`.
      const body = new Uint8Array(await c.req.arrayBuffer());
      const request = new Request(c.req.url, { method: c.req.method, body });
      recorders.set(request, ({ kind, count }, isAllowed) => {
        const digest = createHash('sha256').update(body).digest('hex');
        logOf(c).add({ kind, count, bytes: body.length, digest, account: accountOf?.(request), isAllowed });
      });
      const response = await handle(request);
      // This adds the cookie of a visitor who is new since a restart.
      return c.newResponse(response.body, response);
    });
  return { api, keyFor };
}
