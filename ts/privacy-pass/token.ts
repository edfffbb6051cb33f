/** A token (RFC 9577, section 2.2): 98 bytes of input, and then a showing of a credential on them. */
import type { Credential } from '../blind/credential.ts';
import type { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import type { PendingCredential } from '../blind/pending-credential.ts';
import type { BlindScheme } from '../blind/schemes.ts';
import { anyBytes, encoding, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { randomBytes } from '../shared/keys/secret.ts';
import { concat, fromHex, toHex } from '../shared/modules/bytes.ts';
import { privacyPassKey } from './key.ts';
import { u16, WireReader } from './wire.ts';

/** Each scheme's token type. They are not registered with IANA. */
export const TOKEN_TYPES: Readonly<Record<BlindScheme, number>> = /* @__PURE__ */ Object.freeze({
  'mayo1-fast': 0x6b41,
  'mayo1-balanced': 0x6b42,
  'mayo1-short': 0x6b43,
  'uov-fast': 0x6b44,
  'mayo3-fast': 0x6b45,
  'mayo3-short': 0x6b46,
  'mayo5-fast': 0x6b47,
  'mayo5-short': 0x6b48,
  'shake-mayo1-fast': 0x6b49,
  'shake-mayo1-short': 0x6b4a,
  'shake-mayo3-fast': 0x6b4b,
  'shake-mayo3-short': 0x6b4c,
  'shake-mayo5-fast': 0x6b4d,
  'shake-mayo5-short': 0x6b4e,
  'rain-mayo1-fast': 0x6b4f,
  'rain-mayo1-short': 0x6b50,
});

const TOKEN_INPUT_BYTES = 98;
const NONCE_BYTES = 32;

export interface Token {
  tokenType: number;
  nonce: Uint8Array;
  challengeDigest: Uint8Array;
  keyId: string;
  /** The credential's message. */
  input: Uint8Array;
  authenticator: Uint8Array;
}

export function isOurType(tokenType: number): boolean {
  return Object.values(TOKEN_TYPES).includes(tokenType);
}

export async function challengeDigest(challenge: Uint8Array): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', new Uint8Array(challenge)));
}

/** The message that a token signs, for an encoded `challenge` and a key's id in hexadecimal. */
export async function tokenInput(options: {
  challenge: Uint8Array;
  nonce: Uint8Array;
  keyId: string;
}): Promise<Uint8Array<ArrayBuffer>> {
  const { challenge, nonce, keyId } = named('tokenInput()', options, ['challenge', 'nonce', 'keyId']);
  if (anyBytes('nonce', nonce).length !== NONCE_BYTES || !/^[\da-f]{64}$/i.test(string('keyId', keyId))) {
    throw new PqveilError('invalid-argument', 'nonce must have 32 bytes, and keyId 64 hexadecimal digits.');
  }
  const start = concat([
    u16(new WireReader('token challenge', encoding('challenge', challenge)).integer(2)),
    nonce,
  ]);
  return concat([start, await challengeDigest(challenge), fromHex(keyId)]);
}

/** Starts a credential that will answer an encoded `challenge`. */
export async function startToken(
  publicKey: IssuerPublicKey,
  challenge: Uint8Array,
): Promise<PendingCredential> {
  const message = await tokenInput({ challenge, nonce: randomBytes(NONCE_BYTES), keyId: publicKey.keyId });
  return privacyPassKey(publicKey).request({ message });
}

/** The token of such a credential. Its context is always empty, so showing it again gives the same bytes. */
export function finishToken(credential: Credential, prepared?: Uint8Array): Uint8Array<ArrayBuffer> {
  return concat([credential.message, credential.show({ prepared })]);
}

export function decodeToken(bytes: Uint8Array): Token | undefined {
  if (bytes.length < TOKEN_INPUT_BYTES) return undefined;
  const reader = new WireReader('token', bytes);
  return {
    tokenType: reader.integer(2),
    nonce: reader.take(NONCE_BYTES).slice(),
    challengeDigest: reader.take(32),
    keyId: toHex(reader.take(32)),
    input: bytes.subarray(0, TOKEN_INPUT_BYTES),
    authenticator: bytes.subarray(TOKEN_INPUT_BYTES),
  };
}
