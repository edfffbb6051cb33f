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
import { loader, type SignGlue } from './module.ts';

/** The alternating-moduli function of a key. `am1` falls short of 128 bits. */
export type SignScheme = 'am2' | 'am1';

/** A trade of time for size. */
export type Profile = 'fast' | 'balanced' | 'short';

interface Signed {
  /** The message, or its `MessageDigest` if it is too large for memory. */
  message: BytesOrString | MessageDigest;
  /** What the signature is for. It verifies under no other context. */
  context?: BytesOrString | undefined;
}

/** What a key's or a ring's `sign()` takes. */
export interface SignOptions extends Signed {
  /** The default is `fast`. */
  profile?: Profile | undefined;
}

/** What a key's or a ring's `verify()` takes. */
export interface VerifyOptions extends Signed {
  /** What `sign()` gave. */
  signature: Uint8Array;
  /** Accepts this profile alone, which bounds the work that a stranger's signature can cause. */
  profile?: Profile | undefined;
}

export const AM: KeyFamily<SignGlue, VerifyingKey> = {
  loader,
  publicKeyClass: () => VerifyingKey,
  defaultScheme: 'am2',
  randomBytes: 32,
  messages: HASHED,
  options: ['context', 'profile'],
  sign: (exports, key, { profile = 'fast', message, context }, randomness) =>
    exports.sign(key, undefined, profile, message, context, randomness),
  verify: (exports, key, { profile, message, context }, signature) =>
    exports.verify(key, profile, message, context, signature),
};

/** A public key. It verifies every profile, since a signature says which it has. */
export class VerifyingKey extends FamilyVerifier<SignGlue, SignScheme, VerifyOptions> {
  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<VerifyingKey> {
    return fromBytes(AM, VerifyingKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<VerifyingKey> {
    return fromText(AM, VerifyingKey, text);
  }

  /** What a signature says of itself, or `undefined` if it does not begin as one of this subpath's does. */
  static readHeader(signature: Uint8Array): Promise<SignatureHeader | undefined> {
    return readHeader(loader, signature);
  }
}

/** A secret key. It serves every profile, and every ring that its public key is in. */
export class SigningKey extends FamilySigner<SignGlue, VerifyingKey, SignOptions> {
  /** Makes a key. The default is `am2`. `am1` is weaker, and only for joining a ring of `am1` keys. */
  static generate(options: { scheme?: SignScheme | undefined } = {}): Promise<SigningKey> {
    return generate(AM, SigningKey, options);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes(bytes: Uint8Array): Promise<SigningKey> {
    return fromBytes(AM, SigningKey, bytes);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText(text: string): Promise<SigningKey> {
    return fromText(AM, SigningKey, text);
  }
}

/** A message that has been read. It stands for that message in `sign()` and `verify()`, any number of times. */
export class MessageDigest extends AnyMessageDigest {
  /**
   * Reads `source` once, holding one piece at a time, except that bytes and arrays are copied first. A used stream is
   * refused; a used generator looks empty.
   */
  static from(source: MessageSource): Promise<MessageDigest> {
    return digestFrom(AM, MessageDigest, source);
  }
}
