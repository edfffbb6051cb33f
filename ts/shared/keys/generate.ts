import { named, string } from '../checks/arguments.ts';
import type { Glue } from '../modules/instance.ts';
import type { Loader } from '../modules/loader.ts';
import type { Reply } from '../modules/reply.ts';
import { keyFrom, type MakeKey } from './keys.ts';
import { withRandomness } from './secret.ts';

export interface GeneratorGlue extends Glue {
  generate(scheme: string, randomness: Uint8Array): Reply<Uint8Array>;
}

/** Makes a signing key of the scheme that the caller's `options` name. */
export async function generateSigningKey<G extends GeneratorGlue, K>(
  loader: Loader<G>,
  options: { scheme?: string | undefined },
  make: MakeKey<G, K>,
  { defaultScheme, randomBytes }: { defaultScheme: string; randomBytes?: number },
): Promise<K> {
  const { scheme = defaultScheme } = named('SigningKey.generate()', options, ['scheme']);
  string('scheme', scheme);
  return keyFrom(
    loader,
    (exports) => withRandomness((seed) => exports.generate(scheme, seed), randomBytes),
    make,
  );
}
