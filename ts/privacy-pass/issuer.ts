import type { IssuerKey } from '../blind/issuer-key.ts';
import { count, invalid, named, string } from '../shared/checks/arguments.ts';
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
import { type Handler, mediaTypeOf, readBody } from '../shared/http/http.ts';
import { answeringErrors, isPlainPath, NO_STORE } from '../shared/http/server.ts';
import { toBase64Url } from '../shared/modules/bytes.ts';
import {
  DIRECTORY_PATH,
  decodeRequests,
  encodeBatchResponse,
  MEDIA_TYPES,
  REQUEST_PREFIX_BYTES,
  type TokenRequest,
} from './issuance-messages.ts';
import { isInForce, readSchedule, type Schedule, type ScheduledKey, truncatedKeyId } from './rotation.ts';
import { TOKEN_TYPES } from './token.ts';

/** Well-formed requests for tokens, before any is issued. */
export interface IssuanceAttempt {
  /** Its body has been read. */
  request: Request;
  /** How many tokens it asks for. */
  count: number;
  /** Each token's `requestId()`. One that was answered before is a retry, and gives no further token. */
  requestIds: string[];
}

/** What `createIssuer()` takes. */
export interface IssuerOptions {
  /** The secret keys, and when each is in force. */
  keys: Schedule<ScheduledKey>;
  /**
   * Decides who gets tokens: `true` issues all, a number the first so many, and an array those of its request ids.
   * Anything else refuses with 403. A store's `quota()` gives such a function.
   */
  authorize: (
    attempt: IssuanceAttempt,
  ) => boolean | number | readonly string[] | Promise<boolean | number | readonly string[]>;
  /** Where tokens are requested. The default is `/token-request`. */
  requestPath?: string | undefined;
  /** Tokens in one request. The default is 100. */
  maxBatch?: number | undefined;
  /** For how many seconds the directory may be cached. The default is an hour. */
  directoryMaxAge?: number | undefined;
}

export const DEFAULT_MAX_BATCH = 100;
const LONGEST_VARINT_BYTES = 8;

const STATUSES: Partial<Record<PqveilErrorCode, number>> = {
  'read-failed': 400,
  forbidden: 403,
  'too-large': 413,
  malformed: 422,
  truncated: 422,
  'wrong-key': 422,
  'rate-limited': 429,
  busy: 503,
};

/** The key that a request is for, and its id; or `undefined` if it is not a request for any of the `keys`. */
function match(
  keys: readonly IssuerKey[],
  request: TokenRequest,
): { key: IssuerKey; id: string } | undefined {
  const key = keys.find(
    ({ publicKey, scheme }) =>
      TOKEN_TYPES[scheme] === request.tokenType && truncatedKeyId(publicKey) === request.truncatedKeyId,
  );
  try {
    return key && { key, id: key.publicKey.requestId(request.blinded) };
  } catch (error) {
    if ((error as PqveilError).code === 'internal') throw error;
    return undefined;
  }
}

function grantedBy<Match extends { id: string }>(decision: unknown, wanted: Match[]): Match[] {
  if (decision === true) return wanted;
  if (typeof decision === 'number') return decision > 0 ? wanted.slice(0, decision) : [];
  const ids = new Set(Array.isArray(decision) ? decision : []);
  return wanted.filter(({ id }) => ids.has(id));
}

/** An issuer: its directory at the well-known path, and token requests at `requestPath`. */
export function createIssuer(options: IssuerOptions): Handler {
  named('createIssuer()', options, ['keys', 'authorize', 'requestPath', 'maxBatch', 'directoryMaxAge']);
  const {
    authorize,
    requestPath = '/token-request',
    maxBatch = DEFAULT_MAX_BATCH,
    directoryMaxAge = 3600,
  } = options;
  const schedule = readSchedule(options.keys, 'key', ({ key }) => key.publicKey);
  if (typeof authorize !== 'function')
    throw invalid('authorize', 'a function that decides who gets tokens', authorize);
  if (!isPlainPath(string('requestPath', requestPath)) || requestPath === DIRECTORY_PATH) {
    throw new PqveilError('invalid-argument', 'requestPath must be a path, like "/token-request".');
  }
  count('maxBatch', maxBatch);
  const caching = { 'cache-control': `max-age=${count('directoryMaxAge', directoryMaxAge, 0)}` };

  async function directory(): Promise<Response> {
    const keys = (await schedule()).map(({ key, notBefore, notAfter }) => ({
      'token-type': TOKEN_TYPES[key.scheme],
      'token-key': toBase64Url(key.publicKey.toBytes()),
      'not-before': notBefore && Math.ceil(notBefore.getTime() / 1000),
      'not-after': notAfter && Math.floor(notAfter.getTime() / 1000),
    }));
    // It is public, and anyone should be able to compare it with the copy that they were given.
    const headers = { ...caching, 'content-type': MEDIA_TYPES.directory, 'access-control-allow-origin': '*' };
    return new Response(JSON.stringify({ 'issuer-request-uri': requestPath, 'token-keys': keys }), {
      headers,
    });
  }

  async function issue(request: Request, isBatch: boolean, keys: readonly IssuerKey[]): Promise<Response> {
    const publicKeys = keys.map(({ publicKey }) => publicKey);
    const longest = REQUEST_PREFIX_BYTES + Math.max(0, ...publicKeys.map(({ sizes }) => sizes.request));
    // A single request of a wrong size is read, within reason, since the RFC answers it with 422.
    const body = await readBody(request, Math.max(4096, LONGEST_VARINT_BYTES + maxBatch * longest));
    const requests = decodeRequests(body, isBatch, publicKeys);
    if (requests.length > maxBatch)
      throw new PqveilError('too-large', `This issuer takes at most ${maxBatch} requests at once.`);

    const matches = requests.map((each) => match(keys, each));
    const requestIds = matches.flatMap((each) => each?.id ?? []);
    if (!isBatch && requestIds.length === 0)
      throw new PqveilError('wrong-key', 'The request is for no key that is in force.');
    const wanted = matches.filter((each) => each !== undefined);
    const decision = wanted.length > 0 && (await authorize({ request, count: wanted.length, requestIds }));
    const granted = new Set(grantedBy(decision, wanted));
    if (wanted.length > 0 && granted.size === 0)
      throw new PqveilError('forbidden', 'The issuer gives this client no tokens now.');

    const responses = matches.map((each, index) =>
      each && granted.has(each) ? each.key.issue(requests[index].blinded) : undefined,
    );
    if (!isBatch)
      return new Response(responses[0], { headers: { ...NO_STORE, 'content-type': MEDIA_TYPES.response } });
    const status = responses.every(Boolean) ? 200 : responses.some(Boolean) ? 206 : 400;
    const headers = { ...NO_STORE, 'content-type': MEDIA_TYPES.batchResponse };
    return new Response(encodeBatchResponse(requests, responses), { status, headers });
  }

  return async (request) => {
    const { pathname } = new URL(request.url);
    const allowed =
      pathname === DIRECTORY_PATH ? ['GET', 'HEAD'] : pathname === requestPath ? ['POST'] : undefined;
    if (!allowed) return new Response(null, { status: 404 });
    if (!allowed.includes(request.method))
      return new Response(null, { status: 405, headers: { allow: allowed.join(', ') } });
    if (pathname === DIRECTORY_PATH) return directory();
    const type = mediaTypeOf(request);
    if (type !== MEDIA_TYPES.request && type !== MEDIA_TYPES.batchRequest) {
      const headers = { accept: `${MEDIA_TYPES.request}, ${MEDIA_TYPES.batchRequest}` };
      return new Response(null, { status: 415, headers });
    }
    // Read first, so that a faulty schedule is thrown as the server's error and not blamed on the client.
    const keys = (await schedule()).filter(isInForce).map(({ key }) => key);
    return answeringErrors(STATUSES, () => issue(request, type === MEDIA_TYPES.batchRequest, keys))(request);
  };
}
