import { count, flag, invalid, named, optionalFunction } from '../shared/checks/arguments.ts';
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import { type Handler, readBody } from '../shared/http/http.ts';
import { answeringErrors, NO_STORE } from '../shared/http/server.ts';
import { checkNamesKey, continuesBatch, MIN_STATE_BYTES, stateToAdd } from './gold-requests.ts';
import { OprfKey } from './key.ts';
import { LiveSessions } from './live-sessions.ts';
import { longestRequest } from './messages.ts';
import { loader } from './module.ts';

/** A well-formed request, before any costly work is done for it. */
export interface OprfAttempt {
  /** The HTTP request. */
  request: Request;
  /** A one-shot query, the opening of a session, or one of its batches. A `gold` batch has three requests, and this is its first. */
  kind: 'query' | 'open' | 'batch';
  /** How many inputs the client would learn the outputs of. */
  count: number;
  /** What to charge: `count`, but at least 1, since an opening or an empty batch takes work and a place too. */
  cost: number;
  /** The key that would answer. */
  keyId: string;
}

/** What `createOprfHandler()` takes. */
export interface OprfHandlerOptions {
  /** The key, or how to find a request's key, such as an account's. `undefined` refuses it with 403. */
  key: OprfKey | ((request: Request) => OprfKey | undefined | Promise<OprfKey | undefined>);
  /** The rate limit: each input is a guess for an attacker. Anything but `true` refuses with 429. */
  allow: (attempt: OprfAttempt) => Allowance | Promise<Allowance>;
  /** Lets it serve keys of mode `am-trusted-client`, which any client can take. The default is `false`. */
  trustClients?: boolean | undefined;
  /** Lowers the limit on a request, which is the longest that `maxBatch` allows: 299 kB an input, up to 4.8 MB. */
  maxBodyBytes?: number | undefined;
  /** Inputs in one request; a session's client learns it. The default is the mode's limit. */
  maxBatch?: number | undefined;
  /** Live sessions. The default is 128. With 0, only one-shot queries are served. */
  maxSessions?: number | undefined;
  /** How long a session is kept after its opening or its last answered batch. The default is a minute. */
  sessionIdleMs?: number | undefined;
  /** The memory that all `gold` sessions may hold together. The default is 64 MiB, and the least is 1 MiB. */
  maxStateBytes?: number | undefined;
  /** Called when a client fails a check, which honest ones never do. Count these for each key, and rotate one that has many. */
  onInconsistentPeer?: ((failure: { request: Request; keyId: string }) => unknown) | undefined;
}

/** Whether to serve a request, or for how many seconds to put it off. */
export type Allowance = boolean | { retryAfter: number };

const STATUSES: Partial<Record<PqveilErrorCode, number>> = {
  truncated: 400,
  malformed: 400,
  'read-failed': 400,
  'unknown-scheme': 400,
  'unsupported-version': 400,
  'wrong-kind': 400,
  'wrong-scheme': 400,
  'wrong-key': 400,
  'inconsistent-peer': 400,
  forbidden: 403,
  'out-of-order': 409,
  'session-ended': 410,
  'too-large': 413,
  'rate-limited': 429,
  busy: 503,
};

const SESSION_ID_LENGTH = 64;

function checkMayServe({ mode }: OprfKey, trustClients: boolean): void {
  if (mode !== 'am-trusted-client' || trustClients) return;
  throw new PqveilError(
    'invalid-argument',
    'Any client can take a key of mode am-trusted-client. Use mode aes, or pass trustClients: true if every client may have the key.',
  );
}

/** A server for `fetchOprf()`. Mount it for POST and DELETE at one URL, behind TLS. */
export function createOprfHandler(options: OprfHandlerOptions): Handler {
  named('createOprfHandler()', options, [
    'key',
    'allow',
    'trustClients',
    'maxBodyBytes',
    'maxBatch',
    'maxSessions',
    'sessionIdleMs',
    'maxStateBytes',
    'onInconsistentPeer',
  ]);
  const {
    key: findKey,
    allow,
    maxBodyBytes = 2 ** 31,
    maxBatch = 2 ** 31,
    maxSessions = 128,
    sessionIdleMs = 60_000,
    maxStateBytes = 64 << 20,
  } = options;
  if (!(findKey instanceof OprfKey) && typeof findKey !== 'function')
    throw invalid('key', 'an OprfKey or a function', findKey);
  if (typeof allow !== 'function')
    throw invalid('allow', 'a function that limits how many inputs a client may try', allow);
  const trustClients = flag('trustClients', options.trustClients);
  if (findKey instanceof OprfKey) checkMayServe(findKey, trustClients);
  if (findKey instanceof OprfKey && findKey.mode === 'gold' && maxSessions === 0)
    throw new PqveilError(
      'invalid-argument',
      'Mode gold has only sessions. Raise maxSessions, or use mode aes.',
    );
  const onInconsistentPeer = optionalFunction('onInconsistentPeer', options.onInconsistentPeer);
  const bodyLimit = Math.min(
    count('maxBodyBytes', maxBodyBytes),
    longestRequest(count('maxBatch', maxBatch)),
  );
  const sessions = new LiveSessions(
    count('maxSessions', maxSessions, 0),
    count('sessionIdleMs', sessionIdleMs),
    count('maxStateBytes', maxStateBytes, MIN_STATE_BYTES),
  );

  async function answer(request: Request, key: OprfKey, body: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
    const summary = (await loader.load()).call((exports) => exports.summarize(key.mode, body));
    const [{ count, session: id }, { keyId }] = [summary, key];
    const kind = summary.isOpening ? 'open' : id ? 'batch' : 'query';
    if (count > maxBatch)
      throw new PqveilError('too-large', `This server takes at most ${maxBatch} inputs at once.`);
    const findSession = () => sessions.find(id, keyId, summary.batchNumber);
    // Nothing may wait between finding a session and answering: two answers from one `gold` state give away the key.
    if (kind === 'batch' && continuesBatch(key, summary.batchNumber))
      return sessions.respond(findSession(), body);

    const checkCanAnswer = () => {
      if (kind === 'open') sessions.checkHasRoom();
      if (kind === 'batch') findSession();
      if (key.mode === 'gold') sessions.checkCanHold(stateToAdd(kind === 'open', count));
    };
    // A request that is bound to fail must not use up an allowance.
    if (key.mode === 'gold' && kind === 'open') checkNamesKey(body, key);
    checkCanAnswer();

    const allowance = await allow({ request, kind, count, cost: Math.max(1, count), keyId });
    if (allowance !== true) {
      throw new PqveilError('rate-limited', 'Too many OPRF requests. Try again later.', {
        retryAfter: Math.max(0, Object(allowance).retryAfter),
      });
    }

    // Other requests ran during the hook, so the sessions are looked at again. Nothing waits from here on.
    checkCanAnswer();
    if (kind === 'query') return key.respond(body);
    if (kind === 'open') {
      const session = key.accept(body, { maxBatch });
      sessions.add(session, key);
      return session.response;
    }
    return sessions.respond(findSession(), body);
  }

  async function serve(request: Request): Promise<Response> {
    if (request.method === 'DELETE') {
      sessions.close(new TextDecoder().decode(await readBody(request, SESSION_ID_LENGTH)));
      return new Response(null, { status: 204, headers: NO_STORE });
    }
    if (request.method !== 'POST')
      return new Response(null, { status: 405, headers: { allow: 'POST, DELETE' } });
    const key = findKey instanceof OprfKey ? findKey : await findKey(request);
    if (key === undefined) throw new PqveilError('forbidden', 'The server has no OPRF key for this request.');
    if (!(key instanceof OprfKey)) throw invalid('What key() returns', 'an OprfKey or undefined', key);
    checkMayServe(key, trustClients);
    const body = await answer(request, key, await readBody(request, bodyLimit)).catch(async (error) => {
      if (error?.code === 'inconsistent-peer') await onInconsistentPeer?.({ request, keyId: key.keyId });
      throw error;
    });
    return new Response(body, { headers: { ...NO_STORE, 'content-type': 'application/octet-stream' } });
  }

  return answeringErrors(STATUSES, serve);
}
