/** What the secret keys of credentials and of balances share. */
import { type INTERNAL, string } from '../shared/checks/arguments.ts';
import { keyFrom, readSecretKey } from '../shared/keys/keys.ts';
import { withRandomness } from '../shared/keys/secret.ts';
import { concat } from '../shared/modules/bytes.ts';
import { label } from './checks.ts';
import { type FullGlue, type FullInstance, fullLoader } from './full-module.ts';
import type { MakeSchemaKey } from './public-key.ts';
import { encodeSchema } from './schema.ts';

const MAX_NAME_BYTES = 255;

export function generateKey<K>(
  scheme: string,
  name: string,
  schema: unknown,
  make: MakeSchemaKey<FullGlue, K>,
): Promise<K> {
  label('name', name, MAX_NAME_BYTES);
  const chosen = [string('scheme', scheme), name, concat([...encodeSchema(schema).values()])] as const;
  return keyFrom(fullLoader, (exports) => withRandomness((seed) => exports.generate(...chosen, seed)), make);
}

/** Checks a secret key, and makes its public one. The module keeps nothing of a key that `make` refuses. */
export function publicKeyOf<K>(
  guard: typeof INTERNAL,
  wasm: FullInstance,
  bytes: Uint8Array,
  make: (publicKey: Uint8Array) => K,
): K {
  const publicKey = readSecretKey(guard, wasm, bytes);
  try {
    return make(publicKey);
  } catch (error) {
    wasm.call((exports) => exports.forget_secret_key(bytes));
    throw error;
  }
}
