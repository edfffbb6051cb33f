import { encoding, named, string } from '../runtime/arguments.ts';
import { keyFrom, type MakeKey } from '../runtime/keys.ts';
import { withCopy } from '../runtime/secret.ts';
import { loader, type MayoGlue } from './module.ts';

export type MayoScheme = 'mayo1' | 'mayo2' | 'mayo3' | 'mayo5';

/** A key in the standard's bytes, which do not say their scheme. */
export interface RawKey {
  scheme: MayoScheme;
  bytes: Uint8Array;
}

export async function keyFromRaw<K>(
  kind: 'secret' | 'public',
  raw: RawKey,
  make: MakeKey<MayoGlue, K>,
): Promise<K> {
  const scheme = string('scheme', named('fromRaw()', raw, ['scheme', 'bytes']).scheme);
  return withCopy(encoding('bytes', raw.bytes), (copy) =>
    keyFrom(loader, (exports) => exports.key_from_raw(kind === 'secret', scheme, copy), make),
  );
}
