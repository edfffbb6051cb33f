/** A client's two calls to an issuer. */
import { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkIsNotPage, headersOf, isRedirect, refusalOf, send } from '../shared/http/client.ts';
import { cancelBody, type Fetch, mediaTypeOf, readBody } from '../shared/http/http.ts';
import { fromBase64Url } from '../shared/modules/bytes.ts';
import {
  DIRECTORY_PATH,
  decodeBatchResponse,
  encodeBatchRequest,
  encodeRequest,
  MEDIA_TYPES,
} from './issuance-messages.ts';
import { MAX_KEYS, type ScheduledPublicKey } from './rotation.ts';
import { isOurType, TOKEN_TYPES } from './token.ts';

export { optionalCredentials } from './trusted-issuer.ts';

/** Room for the most keys of the longest kind, beside other people's. */
const MAX_DIRECTORY_BYTES = 1 << 20;

export interface Directory {
  requestUrl: URL;
  /** Those of our token types, in the issuer's order of preference. Some may not be in force yet. */
  keys: ScheduledPublicKey[];
}

export interface Connection {
  fetch: Fetch;
  /** Sent with token requests, never with the directory's, which must look the same from everyone. */
  headers?: HeadersInit | undefined;
  /** Likewise for token requests alone. */
  credentials?: RequestCredentials | undefined;
  signal?: AbortSignal | undefined;
}

const malformed = (problem: string) => new PqveilError('malformed', `The issuer's directory ${problem}.`);

function optionalDate(seconds: unknown): Date | undefined {
  if (seconds === undefined) return undefined;
  const date = new Date(typeof seconds === 'number' ? 1000 * seconds : Number.NaN);
  if (Number.isNaN(date.getTime())) throw malformed('has a malformed key');
  return date;
}

/** A key of a newer format is passed over, so that the keys beside it serve until they expire. */
async function readable(keys: Promise<ScheduledPublicKey>[]): Promise<ScheduledPublicKey[]> {
  const results = await Promise.allSettled(keys);
  const read = results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  for (const result of results) {
    if (result.status === 'rejected' && (read.length === 0 || result.reason.code !== 'unsupported-version'))
      throw result.reason;
  }
  return read;
}

async function parseDirectory(body: Uint8Array, base: URL): Promise<Directory> {
  let listed: Record<string, unknown>[];
  let requestUrl: URL;
  try {
    const json = JSON.parse(new TextDecoder().decode(body));
    listed = json['token-keys'].filter((entry: Record<string, number>) => isOurType(entry?.['token-type']));
    requestUrl = new URL(json['issuer-request-uri'].trim(), base);
  } catch {
    throw malformed('is not JSON with an issuer-request-uri and token-keys');
  }
  // Token requests carry the client's credentials, which are for this origin alone.
  if (requestUrl.origin !== base.origin) throw malformed('has an issuer-request-uri on another origin');
  if (listed.length > MAX_KEYS) {
    throw new PqveilError(
      'too-many-keys',
      `The issuer lists more than ${MAX_KEYS} keys, with which it could tell users apart.`,
    );
  }
  const keys = listed.map(async ({ 'token-type': type, 'token-key': key, ...period }) => {
    const bytes = typeof key === 'string' ? fromBase64Url(key) : undefined;
    if (!bytes) throw malformed('has a malformed key');
    const [notBefore, notAfter] = [period['not-before'], period['not-after']].map(optionalDate);
    const publicKey = await IssuerPublicKey.fromBytes(bytes);
    if (TOKEN_TYPES[publicKey.scheme] !== type) throw malformed('lists a key under the wrong token type');
    return { publicKey, notBefore, notAfter };
  });
  return { requestUrl, keys: await readable(keys) };
}

/** The directory of the issuer whose origin is that of `issuerUrl`. */
export function fetchDirectory(
  issuerUrl: URL,
  { fetch, signal }: Connection,
  // workerd throws on 'default'.
  cache?: 'no-cache',
): Promise<Directory> {
  const url = new URL(DIRECTORY_PATH, issuerUrl);
  return send(
    fetch,
    url,
    {
      headers: { accept: MEDIA_TYPES.directory },
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache,
      signal,
    },
    async (response) => {
      if (!response.ok) throw await refusalOf(response);
      checkIsNotPage(response);
      return parseDirectory(await readBody(response, MAX_DIRECTORY_BYTES), url);
    },
  );
}

/** The issuer's response to each of some `blinded` requests; `undefined` where it gave none. */
export function requestTokens(
  url: URL,
  publicKey: IssuerPublicKey,
  blinded: readonly Uint8Array[],
  connection: Connection,
): Promise<(Uint8Array | undefined)[]> {
  const single = blinded.length === 1 ? blinded[0] : undefined;
  const headers = headersOf(connection.headers);
  headers.set('content-type', single ? MEDIA_TYPES.request : MEDIA_TYPES.batchRequest);
  headers.set('accept', single ? MEDIA_TYPES.response : MEDIA_TYPES.batchResponse);
  const body = single ? encodeRequest(publicKey, single) : encodeBatchRequest(publicKey, blinded);
  return send(
    connection.fetch,
    url,
    // A redirect would take the credentials along, and a referrer would name the page that wants tokens.
    {
      method: 'POST',
      headers,
      body,
      credentials: connection.credentials,
      redirect: 'manual',
      referrerPolicy: 'no-referrer',
      signal: connection.signal,
    },
    async (response) => {
      if (isRedirect(response)) {
        cancelBody(response);
        throw new PqveilError(
          'http-error',
          'The issuer redirected a token request. Check its URL, and any login.',
        );
      }
      // A batch in which no request is for a key in force gets 400.
      if (response.status === 422 || (response.status === 400 && !single)) {
        throw new PqveilError(
          'wrong-key',
          `The issuer does not serve this key. ${(await refusalOf(response)).message}`,
        );
      }
      if (!response.ok) throw await refusalOf(response);
      checkIsNotPage(response);
      const isBatch =
        [200, 206].includes(response.status) && mediaTypeOf(response) === MEDIA_TYPES.batchResponse;
      if (!single && !isBatch) {
        cancelBody(response);
        const message =
          "The issuer's answer lacks a batch's status or media type. Check any proxy in front of it.";
        throw new PqveilError('malformed', message);
      }
      const answer = await readBody(response, 4096 + blinded.length * (3 + publicKey.sizes.response));
      return single ? [answer] : decodeBatchResponse(answer, publicKey, blinded.length);
    },
  );
}
