/** All that differs between signature schemes, and the checks of arguments that follow from it. */
import {
  anyBytes,
  candidate,
  encoding,
  MAX_ENCODING_BYTES,
  named,
  optionalInput,
  optionalString,
} from '../checks/arguments.ts';
import type { KeyGlue, PublicKeyGlue } from '../keys/keys.ts';
import type { Glue, Instance } from '../modules/instance.ts';
import type { Reply } from '../modules/reply.ts';
import type { SignerOptions, VerifierOptions } from './interfaces.ts';
import { type MessageReader, savedMessage } from './message-digest.ts';

/** The exports that every signature module has in the same form. */
export interface SignatureGlue extends KeyGlue<Uint8Array>, PublicKeyGlue {
  generate(scheme: string, randomness: Uint8Array): Reply<Uint8Array>;
  read_secret_key(key: Uint8Array): Reply<Uint8Array>;
  signature_bytes(key: Uint8Array, start: Uint8Array): Reply<number | undefined>;
}

/** A call's arguments, checked. An option that the family lacks is as if it were left out. */
export interface Checked {
  /** In the form that the family's `messages` give. */
  message: Uint8Array;
  context: Uint8Array;
  profile: string | undefined;
  randomizer: Uint8Array | undefined;
}

/** What one subpath signs. */
export interface Signable<G extends Glue> extends MessageReader<G> {
  /** What `sign()` takes beside the message. `verify()` takes them too, but for `randomizer`. */
  options: readonly Exclude<keyof Checked, 'message'>[];
}

/** The schemes of one subpath. */
export interface Family<G extends SignatureGlue> extends Signable<G> {
  defaultScheme: string;
  /** Enough for a new key, or for a signature, of any of its schemes. */
  randomBytes: number;
  /** `randomness` is the caller's randomizer, or else fresh. */
  sign(exports: G, key: Uint8Array, checked: Checked, randomness: Uint8Array): Reply<Uint8Array<ArrayBuffer>>;
  verify(exports: G, key: Uint8Array, checked: Checked, signature: Uint8Array): Reply<boolean>;
}

export type AnySignOptions = SignerOptions & { randomizer?: Uint8Array | undefined };

/** Checks `options`, whose names have been checked. */
export function checkValues<G extends Glue>(
  family: Signable<G>,
  wasm: Instance<G>,
  options: AnySignOptions,
): Checked {
  // `named()` sees only an object's own keys, and an inherited option must not reach a scheme that lacks it.
  const [profile, context, randomizer] = (['profile', 'context', 'randomizer'] as const).map((name) =>
    family.options.includes(name) ? options[name] : undefined,
  );
  return {
    profile: optionalString('profile', profile),
    context: optionalInput('context', context),
    randomizer: randomizer === undefined ? undefined : encoding('randomizer', randomizer),
    // Last, since it may take long to hash.
    message: savedMessage(family, wasm, options.message),
  };
}

export function verifyArguments<G extends SignatureGlue>(
  family: Family<G>,
  wasm: Instance<G>,
  options: VerifierOptions,
): [checked: Checked, signature: Uint8Array] {
  const known = family.options.filter((name) => name !== 'randomizer');
  const signature = candidate(
    'signature',
    named('verify()', options, ['signature', 'message', ...known]).signature,
  );
  return [checkValues(family, wasm, options), signature];
}

/** The start of a signature, cut to what is worth copying into a module. */
export const signatureStart = (bytes: Uint8Array): Uint8Array =>
  anyBytes('The signature', bytes).subarray(0, MAX_ENCODING_BYTES);
