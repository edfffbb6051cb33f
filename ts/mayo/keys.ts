import type { BytesOrString } from '../shared/checks/arguments.ts';
import { fromBytes, fromText, generate, type KeyFamily } from '../shared/signatures/keys.ts';
import {
  AnyMessageDigest,
  digestFrom,
  HASHED,
  type MessageSource,
} from '../shared/signatures/message-digest.ts';
import {
  fromRaw,
  type RawKeyOf,
  StandardSigner,
  StandardVerifier,
} from '../shared/signatures/standard-keys.ts';
import { loader, type MayoGlue } from './module.ts';

/** `mayo1` and `mayo2` are at NIST level 1, `mayo3` at level 3 and `mayo5` at level 5. */
export type MayoScheme = 'mayo1' | 'mayo2' | 'mayo3' | 'mayo5';

/** A key in the standard's bytes, which do not say their scheme. A secret key is its seed. */
export interface RawKey extends RawKeyOf<MayoScheme> {}

/** What `sign()` takes. */
export interface SignOptions {
  /** The message, or its `MessageDigest` if it is too large for memory. */
  message: BytesOrString | MessageDigest;
  /** As long as the raw key. Give one only to reproduce known answers. */
  randomizer?: Uint8Array | undefined;
}

/** What `verify()` takes. */
export interface VerifyOptions {
  /** The message, or its `MessageDigest` if it is too large for memory. */
  message: BytesOrString | MessageDigest;
  /** What `sign()` gave. */
  signature: Uint8Array;
}

const MAYO: KeyFamily<MayoGlue, VerifyingKey> = {
  loader,
  publicKeyClass: () => VerifyingKey,
  defaultScheme: 'mayo1',
  randomBytes: 40,
  messages: HASHED,
  options: ['randomizer'],
  sign: (exports, key, { message, randomizer }, randomness) =>
    exports.sign(key, message, randomness, randomizer !== undefined),
  verify: (exports, key, { message }, signature) => exports.verify(key, message, signature),
};

/** A MAYO public key. */
export class VerifyingKey extends StandardVerifier<MayoGlue, MayoScheme, VerifyOptions> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return fromBytes(MAYO, VerifyingKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<VerifyingKey> {
    return fromText(MAYO, VerifyingKey, text);
  }

  /** Reads the standard public key. */
  static fromRaw(raw: RawKey): Promise<VerifyingKey> {
    return fromRaw(MAYO, VerifyingKey, raw);
  }
}

/** A MAYO secret key. Its signatures are the standard's. */
export class SigningKey extends StandardSigner<MayoGlue, VerifyingKey, SignOptions> {
  /** Makes a key. The default scheme is `mayo1`. */
  static generate(options: { scheme?: MayoScheme | undefined } = {}): Promise<SigningKey> {
    return generate(MAYO, SigningKey, options);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return fromBytes(MAYO, SigningKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<SigningKey> {
    return fromText(MAYO, SigningKey, text);
  }

  /** Reads the standard secret key. */
  static fromRaw(raw: RawKey): Promise<SigningKey> {
    return fromRaw(MAYO, SigningKey, raw);
  }
}

/** A message that has been read. It stands for that message in `sign()` and `verify()`, any number of times. */
export class MessageDigest extends AnyMessageDigest {
  /**
   * Reads `source` once, holding one piece at a time, except that bytes and arrays are copied first. A used stream is
   * refused; a used generator looks empty.
   */
  static from(source: MessageSource): Promise<MessageDigest> {
    return digestFrom(MAYO, MessageDigest, source);
  }
}
