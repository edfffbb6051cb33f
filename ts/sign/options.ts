/** The arguments that plain and ring signatures share. */
import {
  type BytesOrString,
  candidate,
  named,
  optionalInput,
  optionalString,
  string,
} from '../shared/checks/arguments.ts';
import { hashMessage, type MessageDigest } from './message-digest.ts';
import type { SignInstance } from './module.ts';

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

export function signArguments(
  wasm: SignInstance,
  { profile = 'fast', message, context }: SignOptions,
): [profile: string, message: Uint8Array, context: Uint8Array] {
  // The message is last, since it may take long to hash.
  const [name, purpose] = [string('profile', profile), optionalInput('context', context)];
  return [name, hashMessage(wasm, message), purpose];
}

export function verifyArguments(
  wasm: SignInstance,
  options: VerifyOptions,
): [profile: string | undefined, message: Uint8Array, context: Uint8Array, signature: Uint8Array] {
  const { profile, message, context, signature } = named('verify()', options, [
    'signature',
    'message',
    'context',
    'profile',
  ]);
  const only = optionalString('profile', profile);
  const [purpose, bytes] = [optionalInput('context', context), candidate('signature', signature)];
  return [only, hashMessage(wasm, message), purpose, bytes];
}
