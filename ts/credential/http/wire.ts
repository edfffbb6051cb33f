/** The messages between a holder and a server. docs/formats/credential-http.md describes them. */

import { u16, WireReader } from '../../privacy-pass/wire.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { concat, fromBase64Url, toHex } from '../../shared/modules/bytes.ts';
import { isDigest } from '../checks.ts';

export const MEDIA_TYPES = {
  /** No form can send this type, and a script on another origin needs the server's consent. */
  issuance: 'application/vnd.pqveil.credential-request',
  challenge: 'application/vnd.pqveil.credential-challenge+json',
};
export const DEFAULT_PATHS = { credential: '/credentials', balance: '/balance' };
/** Past the longest request or key, and the JSON of the largest policy. */
export const MAX_MESSAGE_BYTES = 512 << 10;
/** Of an order's name or a person's. */
export const MAX_NAME_LENGTH = 1024;
/** Balances never move to a newer key, so old keys stay longer than an issuer's. */
export const MAX_BALANCE_KEYS = 16;
export const ISSUANCE_CONTEXT = 'pqveil-credential-http-1 issuance';

const VERSION = 1;
/** No server's clock is before 2023 or after 2106. */
const TIMES = { earliest: 1_700_000_000, latest: 2 ** 32 };

export type Fields = Record<string, unknown>;

/** What stands before the token of a showing or a spend. */
export interface ProofFields {
  keyId: string;
  /** The challenge's. */
  time: number;
  /** The challenge's, which is 0 for a showing. */
  price: number;
  /** 32 random bytes, in hexadecimal. */
  nonce: string;
  disclosed?: unknown;
  tag?: string | undefined;
}

export const isAmount = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < 2 ** 32;
export const isTime = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= TIMES.earliest && (value as number) < TIMES.latest;

export function malformed(name: string): PqveilError {
  return new PqveilError('malformed', `The ${name} is malformed. Check the URL, and any proxy.`);
}

/** A JSON object, whose fields are still to be checked. */
export function parseFields(name: string, bytes: Uint8Array): Fields {
  try {
    const json = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
    if (Object.getPrototypeOf(json) === Object.prototype) return json;
  } catch {}
  throw malformed(name);
}

export function parseBytes(name: string, text: unknown): Uint8Array {
  const bytes = typeof text === 'string' && fromBase64Url(text);
  if (!bytes) throw malformed(name);
  return bytes;
}

/** JSON and then raw bytes, which base64 would make a third longer. */
export function encodeFrame(fields: object, bytes: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
  const json = new TextEncoder().encode(JSON.stringify(fields));
  return concat([[VERSION], u16(json.length >> 16), u16(json.length & 0xffff), json, bytes]);
}

export function decodeFrame(name: string, frame: Uint8Array): { fields: Fields; bytes: Uint8Array } {
  const reader = new WireReader(name, frame);
  if (reader.integer(1) !== VERSION) throw reader.malformed('is not of version 1');
  const json = reader.take(reader.integer(4));
  return { fields: parseFields(name, json), bytes: frame.subarray(5 + json.length) };
}

export function decodeProof(proof: Uint8Array): ProofFields & { token: Uint8Array } {
  const { fields, bytes } = decodeFrame('proof', proof);
  const { keyId, time, price, nonce, disclosed, tag } = fields;
  const isValid = isDigest(keyId) && isTime(time) && isAmount(price) && isDigest(nonce);
  if (!isValid || (tag !== undefined && !isDigest(tag))) throw malformed('proof');
  return { keyId, time, price, nonce, disclosed, tag, token: bytes };
}

export const sha256 = async (bytes: Uint8Array<ArrayBuffer>) =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
const spell = (parts: (string | number)[]) => JSON.stringify(['pqveil-credential-http-1', ...parts]);

/** The first part says what is named, so that no two kinds of name meet. */
export function digestOf(...parts: (string | number)[]): Promise<Uint8Array> {
  return sha256(new TextEncoder().encode(spell(parts)));
}

/** All of a request that a proof is good for. `origin` never comes from the request on a server. */
export async function requestDigestOf(
  origin: string,
  request: Request,
  body: Uint8Array<ArrayBuffer>,
): Promise<string> {
  const { pathname, search } = new URL(request.url);
  const type = request.headers.get('content-type') ?? '';
  const content = toHex(await sha256(body));
  return toHex(await digestOf('request', origin, request.method, pathname + search, type, content));
}

export function contextOf(requestDigest: string, { time, price, nonce }: ProofFields): string {
  return spell(['proof', requestDigest, time, price, nonce]);
}
