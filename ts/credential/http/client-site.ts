/** A holder's two calls to a guarded route. They need no secret and no WebAssembly. */

import { challenged, copyOf, type SiteRequest } from '../../privacy-pass/site-request.ts';
import { REDIRECTS } from '../../privacy-pass/told-redirect.ts';
import { withToken } from '../../privacy-pass/transport.ts';
import { PqveilError, type PqveilErrorCode } from '../../shared/checks/error.ts';
import { send } from '../../shared/http/client.ts';
import { cancelBody, type Fetch, mediaTypeOf, readBody } from '../../shared/http/http.ts';
import { isDigest } from '../checks.ts';
import { readReceipt } from './receipt.ts';
import {
  decodeProof,
  type Fields,
  isAmount,
  isTime,
  MAX_BALANCE_KEYS,
  MAX_MESSAGE_BYTES,
  MEDIA_TYPES,
  malformed,
  parseBytes,
  parseFields,
  requestDigestOf,
} from './wire.ts';

/** What a route asks of one request. It is plain data, which can be stored or sent to a Worker. */
export interface Challenge {
  kind: 'showing' | 'spend';
  /** The request's own. */
  origin: string;
  /** The name of the keys. */
  issuer: string;
  keyIds: string[];
  /** By the server's clock, in seconds. */
  time: number;
  /** JSON, for `policyOf()` to check. */
  policy: unknown;
  /** 0 for a showing. */
  price: number;
  /** Equal for equal requests. */
  requestDigest: string;
}

/** What became of a proof. After `unknown`, sending the same proof again never counts or pays twice. */
export type Outcome =
  | { outcome: 'accepted' | 'repeated'; response: Response; change: Uint8Array | undefined }
  | {
      outcome: 'refused';
      error: PqveilError;
      challenge: Challenge;
      catchUp: { amount: number; response: Uint8Array } | undefined;
    }
  | { outcome: 'unknown'; response: Response };

const REFUSALS: PqveilErrorCode[] = ['expired', 'wrong-key', 'request-mismatch', 'already-spent'];

const isChallenge = (response: Response) =>
  [401, 402].includes(response.status) && mediaTypeOf(response) === MEDIA_TYPES.challenge;

/** Only what `fetch` would not take from the request itself is repeated beside it. */
function sendCopy(fetch: Fetch, copy: Request, { signal }: SiteRequest): Promise<Response> {
  const { url, referrer, referrerPolicy } = copy;
  const fetcher: Fetch = (_, init) => (fetch as typeof globalThis.fetch)(copy, init);
  return send(fetcher, url, { signal, referrer, referrerPolicy }, async (response) => response);
}

async function readRefusal(
  response: Response,
  { base, body }: SiteRequest,
): Promise<{ said: Fields; challenge: Challenge }> {
  const said = parseFields('challenge', await readBody(response, MAX_MESSAGE_BYTES));
  const { kind, origin, issuer, keyIds, time, policy, price }: Fields = Object(said.challenge);
  const areKeyIds = Array.isArray(keyIds) && keyIds.length <= MAX_BALANCE_KEYS && keyIds.every(isDigest);
  const areNames = typeof origin === 'string' && typeof issuer === 'string';
  if (
    (kind !== 'showing' && kind !== 'spend') ||
    !areNames ||
    !areKeyIds ||
    !isTime(time) ||
    !isAmount(price)
  )
    throw malformed('challenge');
  const asked = new URL(base.url).origin;
  if (origin !== asked) {
    const message = `The server at ${asked} takes proofs for another origin. Correct the URL, or its origin option.`;
    throw new PqveilError('forbidden', message);
  }
  const content = new Uint8Array((await body?.arrayBuffer()) ?? []);
  const requestDigest = await requestDigestOf(origin, base, content);
  return { said, challenge: { kind, origin, issuer, keyIds, time, policy, price, requestDigest } };
}

/** Sends a request with no proof. A challenge comes with the request that it is for, which a redirect may change. */
export async function askSite(options: {
  request: SiteRequest;
  fetch: Fetch;
}): Promise<{ response: Response } | { challenge: Challenge; request: SiteRequest }> {
  const { fetch } = options;
  let response = await sendCopy(fetch, copyOf(options.request), options.request);
  const request = isChallenge(response) && challenged(options.request, response);
  if (!request) return { response };
  if (request.base.method === 'HEAD') {
    // A challenge is a body, which the answer to a HEAD lacks.
    const withBody = await sendCopy(fetch, copyOf(request, { method: 'GET' }), request);
    if (!isChallenge(withBody)) {
      cancelBody(withBody);
      return { response };
    }
    response = withBody;
  }
  return { challenge: (await readRefusal(response, request)).challenge, request };
}

function readCatchUp(json: unknown): { amount: number; response: Uint8Array } | undefined {
  if (json === undefined) return undefined;
  const { amount, response }: Fields = Object(json);
  if (!isAmount(amount)) throw malformed('challenge');
  return { amount, response: parseBytes('challenge', response) };
}

/** Sends a request with its proof. If this throws, the outcome is unknown. A redirect is given back, not followed. */
export async function sendProof(options: {
  request: SiteRequest;
  proof: Uint8Array;
  fetch: Fetch;
}): Promise<Outcome> {
  const { request, proof, fetch } = options;
  const { nonce } = decodeProof(proof);
  const response = await sendCopy(fetch, await withToken(request, new Uint8Array(proof), 'body'), request);
  const receipt = readReceipt(response, nonce);
  if (receipt) {
    const { status, change } = receipt;
    if (status === 'repeated') return { outcome: status, response, change };
    if (!REDIRECTS.includes(status)) return { outcome: 'accepted', response, change };
    cancelBody(response);
    return {
      outcome: 'accepted',
      response: new Response(null, { status, headers: response.headers }),
      change,
    };
  }
  if (!isChallenge(response)) return { outcome: 'unknown', response };
  const { said, challenge } = await readRefusal(response, request);
  const reason = typeof said.message === 'string' ? ` It said: ${said.message.slice(0, 1024)}` : '';
  const code = REFUSALS.find((each) => each === said.code) ?? 'invalid-token';
  const error = new PqveilError(code, `The site refused the proof.${reason}`);
  return { outcome: 'refused', error, challenge, catchUp: readCatchUp(said.catchUp) };
}
