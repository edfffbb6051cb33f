/** Keys of a standard, which also have that standard's bytes. */
import { encoding, named, string } from '../checks/arguments.ts';
import type { Loader } from '../modules/loader.ts';
import type { Reply } from '../modules/reply.ts';
import { keyFrom, type MakeKey, PublicKey, type PublicKeyGlue, SecretKey } from './keys.ts';
import { withCopy } from './secret.ts';

export interface RawKeyGlue extends PublicKeyGlue {
  key_to_raw(isSecret: boolean, key: Uint8Array): Reply<Uint8Array<ArrayBuffer>>;
  key_from_raw(isSecret: boolean, scheme: string, raw: Uint8Array): Reply<Uint8Array>;
}

/** A key in its standard's bytes. */
export interface RawKeyOf<Scheme extends string> {
  scheme: Scheme;
  bytes: Uint8Array;
}

export async function keyFromRaw<G extends RawKeyGlue, K>(
  loader: Loader<G>,
  kind: 'secret' | 'public',
  raw: RawKeyOf<string>,
  make: MakeKey<G, K>,
): Promise<K> {
  const scheme = string('scheme', named('fromRaw()', raw, ['scheme', 'bytes']).scheme);
  return withCopy(encoding('bytes', raw.bytes), (copy) =>
    keyFrom(loader, (exports) => exports.key_from_raw(kind === 'secret', scheme, copy), make),
  );
}

export abstract class StandardPublicKey<G extends RawKeyGlue, Scheme extends string> extends PublicKey<
  G,
  Scheme
> {
  /** The standard public key. */
  toRaw(): Uint8Array<ArrayBuffer> {
    return this.call((exports, key) => exports.key_to_raw(false, key));
  }
}

export abstract class StandardSecretKey<G extends RawKeyGlue> extends SecretKey<G> {
  /** The standard secret key. */
  toRaw(): Uint8Array<ArrayBuffer> {
    return this.call((exports, key) => exports.key_to_raw(true, key));
  }
}
