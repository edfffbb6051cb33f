/** Token requests and responses: single ones (RFC 9578), and generic batches. */
import type { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import { concat } from '../shared/modules/bytes.ts';
import { truncatedKeyId } from './rotation.ts';
import { TOKEN_TYPES } from './token.ts';
import { u16, varintPrefixed, WireReader } from './wire.ts';

export const DIRECTORY_PATH = '/.well-known/private-token-issuer-directory';

export const MEDIA_TYPES = {
  directory: 'application/private-token-issuer-directory',
  request: 'application/private-token-request',
  response: 'application/private-token-response',
  batchRequest: 'application/private-token-generic-batch-request',
  batchResponse: 'application/private-token-generic-batch-response',
} as const;

/** The type and the truncated key id, before each blinded request. */
export const REQUEST_PREFIX_BYTES = 3;

export interface TokenRequest {
  tokenType: number;
  truncatedKeyId: number;
  blinded: Uint8Array;
}

export function encodeRequest(publicKey: IssuerPublicKey, blinded: Uint8Array): Uint8Array<ArrayBuffer> {
  return concat([u16(TOKEN_TYPES[publicKey.scheme]), [truncatedKeyId(publicKey)], blinded]);
}

export function encodeBatchRequest(
  publicKey: IssuerPublicKey,
  blinded: readonly Uint8Array[],
): Uint8Array<ArrayBuffer> {
  return varintPrefixed(concat(blinded.map((request) => encodeRequest(publicKey, request))));
}

/**
 * Only its type and its format, which is the first blinded byte, say how long a request is. So one that is like none of
 * the `keys` in these ends the parse.
 */
function readRequest(reader: WireReader, keys: readonly IssuerPublicKey[]): TokenRequest {
  const tokenType = reader.integer(2);
  const ofType = keys.filter(({ scheme }) => TOKEN_TYPES[scheme] === tokenType);
  if (ofType.length === 0)
    throw reader.malformed(`has token type ${tokenType}, which this issuer does not serve`);
  const [truncatedKeyId, format] = [reader.integer(1), reader.integer(1)];
  const alike = ofType.find((key) => key.format === format);
  if (!alike) throw reader.malformed(`is for a key of format ${format}, which this issuer does not serve`);
  return { tokenType, truncatedKeyId, blinded: concat([[format], reader.take(alike.sizes.request - 1)]) };
}

export function decodeRequests(
  body: Uint8Array,
  isBatch: boolean,
  keys: readonly IssuerPublicKey[],
): TokenRequest[] {
  const whole = new WireReader('token request', body);
  const reader = isBatch ? whole.wholeVector() : whole;
  const requests = [readRequest(reader, keys)];
  while (isBatch && !reader.isEmpty) requests.push(readRequest(reader, keys));
  reader.end();
  return requests;
}

export function encodeBatchResponse(
  requests: readonly TokenRequest[],
  responses: readonly (Uint8Array | undefined)[],
): Uint8Array<ArrayBuffer> {
  const entries = requests.flatMap(({ tokenType }, index) =>
    responses[index] ? [[1, ...u16(tokenType)], responses[index]] : [[0]],
  );
  return varintPrefixed(concat(entries));
}

/** The response to each of `count` requests under one key; `undefined` where the issuer gave none. */
export function decodeBatchResponse(
  body: Uint8Array,
  publicKey: IssuerPublicKey,
  count: number,
): (Uint8Array | undefined)[] {
  const reader = new WireReader('batch of token responses', body).wholeVector();
  const responses = Array.from({ length: count }, () => {
    const presence = reader.integer(1);
    if (presence === 0) return undefined;
    if (presence !== 1 || reader.integer(2) !== TOKEN_TYPES[publicKey.scheme])
      throw reader.malformed('has an entry of another type');
    return reader.take(publicKey.sizes.response).slice();
  });
  reader.end();
  return responses;
}
