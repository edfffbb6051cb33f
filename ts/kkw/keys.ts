import type { BytesOrString } from '../shared/checks/arguments.ts';
import type { SignatureHeader } from '../shared/signatures/interfaces.ts';
import {
  FamilySigner,
  FamilyVerifier,
  fromBytes,
  fromText,
  generate,
  type KeyFamily,
  readHeader,
} from '../shared/signatures/keys.ts';
import {
  AnyMessageDigest,
  digestFrom,
  HASHED,
  type MessageSource,
} from '../shared/signatures/message-digest.ts';
import { type KkwGlue, loader } from './module.ts';

/** A NIST level, and a trade of time for size. */
export type KkwScheme = 'kkw1-fast' | 'kkw1-short' | 'kkw5-fast';

/** What `sign()` takes. */
export interface SignOptions {
  /** The message, or its `MessageDigest` if it is too large for memory. */
  message: BytesOrString | MessageDigest;
  /** What the signature is for. It verifies under no other context. */
  context?: BytesOrString | undefined;
}

/** What `verify()` takes. */
export interface VerifyOptions extends SignOptions {
  /** What `sign()` gave. */
  signature: Uint8Array;
}

const KKW: KeyFamily<KkwGlue, VerifyingKey> = {
  loader,
  publicKeyClass: () => VerifyingKey,
  defaultScheme: 'kkw1-fast',
  randomBytes: 32,
  messages: HASHED,
  options: ['context'],
  sign: (exports, key, { message, context }, randomness) => exports.sign(key, message, context, randomness),
  verify: (exports, key, { message, context }, signature) => exports.verify(key, message, context, signature),
};

/** A public key of the experimental KKW signatures. */
export class VerifyingKey extends FamilyVerifier<KkwGlue, KkwScheme, VerifyOptions> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return fromBytes(KKW, VerifyingKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<VerifyingKey> {
    return fromText(KKW, VerifyingKey, text);
  }

  /** What a signature says of itself, or `undefined` if it does not begin as one of this subpath's does. */
  static readHeader(signature: Uint8Array): Promise<SignatureHeader | undefined> {
    return readHeader(loader, signature);
  }
}

/** A secret key of the experimental KKW signatures. */
export class SigningKey extends FamilySigner<KkwGlue, VerifyingKey, SignOptions> {
  /** Makes a key. The default scheme is `kkw1-fast`. */
  static generate(options: { scheme?: KkwScheme | undefined } = {}): Promise<SigningKey> {
    return generate(KKW, SigningKey, options);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return fromBytes(KKW, SigningKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<SigningKey> {
    return fromText(KKW, SigningKey, text);
  }
}

/** A message that has been read. It stands for that message in `sign()` and `verify()`, any number of times. */
export class MessageDigest extends AnyMessageDigest {
  /**
   * Reads `source` once, holding one piece at a time, except that bytes and arrays are copied first. A used stream is
   * refused; a used generator looks empty.
   */
  static from(source: MessageSource): Promise<MessageDigest> {
    return digestFrom(KKW, MessageDigest, source);
  }
}
