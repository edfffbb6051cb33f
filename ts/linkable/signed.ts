/** What a ring signs and verifies. */
import type { BytesOrString } from '../shared/checks/arguments.ts';
import type { Signable } from '../shared/signatures/family.ts';
import {
  AnyMessageDigest,
  digestFrom,
  HASHED,
  type MessageSource,
} from '../shared/signatures/message-digest.ts';
import type { Profile } from '../sign/keys.ts';
import type { MemberKey } from './keys.ts';
import { type LinkableGlue, loader } from './module.ts';

interface Signed {
  /** The message, or its `MessageDigest` if it is too large for memory. */
  message: BytesOrString | MessageDigest;
  /** What the signature is for. It verifies under no other context. The tag does not depend on it. */
  context?: BytesOrString | undefined;
}

/** What `signUnlinkable()` takes. */
export interface UnlinkableSignOptions extends Signed {
  /** The key of one of the members. */
  key: MemberKey;
  /** The default is `fast`. */
  profile?: Profile | undefined;
}

/** What `verifyUnlinkable()` takes. */
export interface UnlinkableVerifyOptions extends Signed {
  /** What the signer made. */
  signature: Uint8Array;
  /** Accepts this profile alone, which bounds the work that a stranger's signature can cause. */
  profile?: Profile | undefined;
}

/** What `sign()` takes. */
export interface LinkableSignOptions extends UnlinkableSignOptions {
  /** What a member may do once, such as one poll. Build it yourself, with the site's origin in it. Never empty. */
  scope: BytesOrString;
}

/** What `verify()` takes. */
export interface LinkableVerifyOptions extends UnlinkableVerifyOptions {
  /** The scope that tags are counted in. Never take it from the signer. */
  scope: BytesOrString;
  /** What `sign()` gave, in the same spelling. */
  tag: string;
}

/** What `sign()` gives. A verifier needs both parts. */
export interface LinkableSignature {
  /** Differs each time. */
  signature: Uint8Array<ArrayBuffer>;
  /** The same each time for one key and one scope: 64 lower-case hexadecimal digits. */
  tag: string;
}

export const LINKABLE: Signable<LinkableGlue> = { loader, messages: HASHED, options: ['context', 'profile'] };

/** A message that has been read. It stands for that message in signing and verifying, any number of times. */
export class MessageDigest extends AnyMessageDigest {
  /**
   * Reads `source` once, holding one piece at a time, except that bytes and arrays are copied first. A used stream is
   * refused; a used generator looks empty.
   */
  static from(source: MessageSource): Promise<MessageDigest> {
    return digestFrom(LINKABLE, MessageDigest, source);
  }
}
