import { Hono } from 'hono';
import { createOprfHandler, type OprfAttempt, OprfKey } from 'pqveil/oprf';
import type { Sighting } from '../../shared/oprf.ts';
import { limitBody } from '../body.ts';
import { type DataFolder, openDatabase, openKey, openStore } from '../data-folder.ts';
import { Refusal } from '../refusal.ts';
import { digestOf } from '../secrets.ts';
import { identifyVisitor, VisitorLog, type WithVisitor } from '../visitors.ts';

interface Service {
  /** Of its section. */
  name: string;
  /** For each key. */
  inputsPerMinute: number;
  maxBatch: number;
  /** With this, each account has a derived key. */
  accountOf?(request: Request): string;
}

/** Room for a session's opening, and for the first request of a batch of 200. */
const MAX_BODY_BYTES = 1 << 20;
/** Openings are counted apart from inputs, so that a try at a password costs exactly one try. */
const OPENINGS_PER_MINUTE = 60;

/**
 * The package's handler at `/oprf`, with a rate limit for each key. `/key` has the public key, and `/seen` what the
 * server saw of this visitor.
 */
export async function createEndpoint(
  { name, inputsPerMinute, maxBatch, accountOf }: Service,
  options: DataFolder,
) {
  const key = await openKey(options, name, OprfKey.fromText, () => OprfKey.generate({ mode: 'gold' }));
  const keyFor = async (request: Request) => (accountOf ? key.derive(accountOf(request)) : key);
  const store = await openStore(options);
  const allowInputs = store.rateLimit({ name: 'inputs', limit: inputsPerMinute, per: 'minute' });
  const allowOpening = store.rateLimit({ name: 'openings', limit: OPENINGS_PER_MINUTE, per: 'minute' });
  const log = new VisitorLog<Sighting>(openDatabase(options), name);
  const recorders = new WeakMap<Request, (attempt: OprfAttempt, isAllowed: boolean) => void>();

  const handle = createOprfHandler({
    key: keyFor,
    maxBatch,
    async allow(attempt) {
      const verdict = await (attempt.kind === 'open' ? allowOpening : allowInputs)(attempt);
      recorders.get(attempt.request)?.(attempt, verdict === true);
      return verdict;
    },
    onInconsistentPeer: ({ keyId }) =>
      console.warn(`A client failed a check under the ${name} key ${keyId}.`),
  });

  const api = new Hono<WithVisitor>()
    .use(identifyVisitor(`/api/${name}`))
    .get('/key', async (c) => c.json((await keyFor(c.req.raw)).publicKey.toText()))
    .get('/seen', (c) => c.json(log.of(c.var.visitor)))
    .on(['POST', 'DELETE'], '/oprf', limitBody(MAX_BODY_BYTES), async (c) => {
      // Other origins cannot send this type without a preflight, so they cannot use up an allowance.
      if (c.req.header('Content-Type') !== 'application/octet-stream') {
        throw new Refusal(415, 'not-bytes', 'The content type must be application/octet-stream.');
      }
      // Only the log needs the body. Without one, this route would be `handle(c.req.raw)`.
      const body = new Uint8Array(await c.req.arrayBuffer());
      const request = new Request(c.req.url, { method: c.req.method, body });
      recorders.set(request, ({ kind, count }, isAllowed) => {
        const seen = { bytes: body.length, digest: digestOf(body), account: accountOf?.(request) };
        log.add(c.var.visitor, { kind, count, ...seen, isAllowed });
      });
      return handle(request);
    });
  return { api, key };
}
