import type { BytesOrString } from '../shared/checks/arguments.ts';
import { fromBytes, fromText, generate, type KeyFamily } from '../shared/signatures/keys.ts';
import { AnyMessageDigest, digestFrom, type MessageSource } from '../shared/signatures/message-digest.ts';
import {
  fromRaw,
  type RawKeyOf,
  StandardSigner,
  StandardVerifier,
} from '../shared/signatures/standard-keys.ts';
import { loader, type PicnicGlue } from './module.ts';
import { WHOLE } from './whole-messages.ts';

/** A NIST level, and the Fiat–Shamir or the Unruh transform. */
export type PicnicScheme = `picnic-l${1 | 3 | 5}-${'fs' | 'ur'}`;

/** A key in the standard's bytes, whose first must be the id of `scheme`. */
export interface RawKey extends RawKeyOf<PicnicScheme> {}

/** What `sign()` takes. */
export interface SignOptions {
  /** At most 1 MiB, since the standard hashes it twice. */
  message: BytesOrString | MessageDigest;
  /** Give one only to reproduce known answers: an empty one gives the standard's deterministic bytes. */
  randomizer?: Uint8Array | undefined;
}

/** What `verify()` takes. */
export interface VerifyOptions {
  /** At most 1 MiB, since the standard hashes it twice. */
  message: BytesOrString | MessageDigest;
  /** What `sign()` gave. */
  signature: Uint8Array;
}

const PICNIC: KeyFamily<PicnicGlue, VerifyingKey> = {
  loader,
  publicKeyClass: () => VerifyingKey,
  defaultScheme: 'picnic-l1-fs',
  randomBytes: 64,
  messages: WHOLE,
  options: ['randomizer'],
  sign: (exports, key, { message }, randomness) => exports.sign(key, message, randomness),
  verify: (exports, key, { message }, signature) => exports.verify(key, message, signature),
};

/** A Picnic public key. */
export class VerifyingKey extends StandardVerifier<PicnicGlue, PicnicScheme, VerifyOptions> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return fromBytes(PICNIC, VerifyingKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<VerifyingKey> {
    return fromText(PICNIC, VerifyingKey, text);
  }

  /** Reads the standard public key. */
  static fromRaw(raw: RawKey): Promise<VerifyingKey> {
    return fromRaw(PICNIC, VerifyingKey, raw);
  }
}

/** A Picnic secret key. Its signatures are the standard's, hedged with fresh randomness. */
export class SigningKey extends StandardSigner<PicnicGlue, VerifyingKey, SignOptions> {
  /** Makes a key. The default scheme is `picnic-l1-fs`. */
  static generate(options: { scheme?: PicnicScheme | undefined } = {}): Promise<SigningKey> {
    return generate(PICNIC, SigningKey, options);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return fromBytes(PICNIC, SigningKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<SigningKey> {
    return fromText(PICNIC, SigningKey, text);
  }

  /** Reads the standard secret key. */
  static fromRaw(raw: RawKey): Promise<SigningKey> {
    return fromRaw(PICNIC, SigningKey, raw);
  }
}

/** A message that has been read. Picnic hashes a message twice, so unlike other subpaths' this holds all of it. */
export class MessageDigest extends AnyMessageDigest {
  /** Reads `source` once, and stops with `too-large` as soon as it is past 1 MiB. A used stream is refused. */
  static from(source: MessageSource): Promise<MessageDigest> {
    return digestFrom(PICNIC, MessageDigest, source);
  }
}
