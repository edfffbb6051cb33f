/** What the keys of every signature scheme can do, for code that serves more than one. */
import type { BytesOrString } from '../checks/arguments.ts';
import type { AnyMessageDigest } from './message-digest.ts';

/** What any key's `sign()` takes. An option that its scheme lacks throws `unknown-option`. */
export interface SignerOptions {
  /** The message, or a `MessageDigest` from the key's own subpath. */
  message: BytesOrString | AnyMessageDigest;
  /** What the signature is for, in a scheme that has contexts, such as `pqveil/sign`. */
  context?: BytesOrString | undefined;
  /** A trade of time for size, in a scheme that has profiles, such as `pqveil/sign`. */
  profile?: string | undefined;
}

/** What any key's `verify()` takes. */
export interface VerifierOptions extends SignerOptions {
  /** What `sign()` gave. */
  signature: Uint8Array;
}

/** The secret key of any signature scheme. */
export interface Signer extends Disposable {
  /** The scheme that the key belongs to. */
  readonly scheme: string;
  /** What verifiers need. */
  readonly publicKey: Verifier;
  /** A fresh signature. */
  sign(options: SignerOptions): Uint8Array<ArrayBuffer>;
  /** Its encoding: a copy of the secret, and yours to wipe. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** One line that says what it is, with a checksum. It is as secret as the key. */
  toText(): string;
  /** Wipes the secret. Using the object afterwards throws. */
  dispose(): void;
}

/** The public key of any signature scheme. */
export interface Verifier {
  /** The scheme that the key belongs to. */
  readonly scheme: string;
  /** The SHA-256 of `toBytes()`, in hexadecimal. */
  readonly keyId: string;
  /** Whether this key signed `message`. */
  verify(options: VerifierOptions): boolean;
  /** The length of a whole signature that begins with these bytes, or `undefined` if none by this key does. */
  signatureLength(start: Uint8Array): number | undefined;
  /** Its encoding, which names its scheme. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** One line that says what it is, with a checksum. */
  toText(): string;
}

/** What a signature's first bytes claim. Only `verify()` says whether that is true. */
export interface SignatureHeader {
  /** The scheme of its keys. */
  scheme: string;
  /** Its profile, in a scheme that has them. */
  profile: string | undefined;
  /** Whether a ring made it. */
  isRing: boolean;
}
