/** What the public keys of credentials and of balances share. */
import { type INTERNAL, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { keyFromBytes, keyFromText, PublicKey } from '../shared/keys/keys.ts';
import type { Instance } from '../shared/modules/instance.ts';
import type { Loader } from '../shared/modules/loader.ts';
import { cores, type KeyCore } from './key-core.ts';
import type { CredentialGlue } from './module.ts';
import { type EncodedSchema, encodeSchema, expectSchema, schemaOf } from './schema.ts';
import type { KeyOptions, Schema } from './types.ts';

export abstract class SchemaPublicKey<G extends CredentialGlue, Scheme extends string> extends PublicKey<
  G,
  Scheme
> {
  /** The issuer's name, which all of its keys share. */
  readonly name: string;
  /** The attributes that it issues. Each integer is given as its number of bits. */
  readonly schema: Schema;

  protected constructor(
    guard: typeof INTERNAL,
    wasm: Instance<G>,
    bytes: Uint8Array,
    isBalance: boolean,
    expected: EncodedSchema | undefined,
  ) {
    super(guard, wasm, bytes);
    const { name, attributes } = this.call((exports, key) => exports.describe_key(key, isBalance));
    this.name = name;
    this.schema = schemaOf(attributes);
    // Names that differ only by a byte order mark arrive here as one.
    if (Object.keys(this.schema).length < attributes.length)
      throw new PqveilError('malformed', "The key's schema has a name twice. Ask its issuer for another.");
    if (expected) expectSchema(this.schema, expected);
    cores.set(this, { attributes, isBalance, call: this.call.bind(this) as KeyCore['call'] });
  }
}

/** Makes a key, which must have the `expected` schema if there is one. */
export type MakeSchemaKey<G extends CredentialGlue, K> = (
  wasm: Instance<G>,
  bytes: Uint8Array,
  expected?: EncodedSchema,
) => K;

function expecting<G extends CredentialGlue, K>(
  call: string,
  options: KeyOptions<Schema>,
  make: MakeSchemaKey<G, K>,
): MakeSchemaKey<G, K> {
  const { schema } = named(call, options, ['schema']);
  const expected = schema === undefined ? undefined : encodeSchema(schema);
  return (wasm, bytes) => make(wasm, bytes, expected);
}

export async function readKeyBytes<G extends CredentialGlue, K>(
  loader: Loader<G>,
  bytes: Uint8Array,
  options: KeyOptions<Schema>,
  make: MakeSchemaKey<G, K>,
): Promise<K> {
  return keyFromBytes(loader, bytes, expecting('fromBytes()', options, make));
}

export async function readKeyText<G extends CredentialGlue, K>(
  loader: Loader<G>,
  kind: 'secret' | 'public',
  text: string,
  options: KeyOptions<Schema>,
  make: MakeSchemaKey<G, K>,
): Promise<K> {
  return keyFromText(loader, kind, text, expecting('fromText()', options, make));
}
