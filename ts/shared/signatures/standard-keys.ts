/** Keys of a standard, which also have that standard's bytes. */
import { encoding, named, string } from '../checks/arguments.ts';
import { keyFrom } from '../keys/keys.ts';
import { withCopy } from '../keys/secret.ts';
import type { Reply } from '../modules/reply.ts';
import type { AnySignOptions, Family, SignatureGlue } from './family.ts';
import type { Verifier, VerifierOptions } from './interfaces.ts';
import { FamilySigner, FamilyVerifier, type KeyClass, kindOf, maker } from './keys.ts';

export interface RawKeyGlue extends SignatureGlue {
  key_to_raw(isSecret: boolean, key: Uint8Array): Reply<Uint8Array<ArrayBuffer>>;
  key_from_raw(isSecret: boolean, scheme: string, raw: Uint8Array): Reply<Uint8Array>;
}

/** A key in its standard's bytes. */
export interface RawKeyOf<Scheme extends string> {
  scheme: Scheme;
  bytes: Uint8Array;
}

export async function fromRaw<G extends RawKeyGlue, F extends Family<G>, K>(
  family: F,
  Key: KeyClass<G, K, F>,
  raw: RawKeyOf<string>,
): Promise<K> {
  const scheme = string('scheme', named('fromRaw()', raw, ['scheme', 'bytes']).scheme);
  const isSecret = kindOf(Key) === 'secret';
  return withCopy(encoding('bytes', raw.bytes), (copy) =>
    keyFrom(family.loader, (exports) => exports.key_from_raw(isSecret, scheme, copy), maker(family, Key)),
  );
}

export abstract class StandardVerifier<
  G extends RawKeyGlue,
  Scheme extends string,
  Options extends VerifierOptions,
> extends FamilyVerifier<G, Scheme, Options> {
  /** The standard public key. */
  toRaw(): Uint8Array<ArrayBuffer> {
    return this.call((exports, key) => exports.key_to_raw(false, key));
  }
}

export abstract class StandardSigner<
  G extends RawKeyGlue,
  V extends Verifier,
  Options extends AnySignOptions,
> extends FamilySigner<G, V, Options> {
  /** The standard secret key. */
  toRaw(): Uint8Array<ArrayBuffer> {
    return this.call((exports, key) => exports.key_to_raw(true, key));
  }
}
