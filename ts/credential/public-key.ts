/** What the public keys of credentials and of balances share. */
import { type INTERNAL, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { keyFromBytes, keyFromText, PublicKey } from '../shared/keys/keys.ts';
import { cores } from './key-core.ts';
import { type CredentialGlue, type CredentialInstance, loader } from './module.ts';
import { type EncodedSchema, encodeSchema, expectSchema, schemaOf } from './schema.ts';
import type { KeyOptions, Schema } from './types.ts';

export abstract class SchemaPublicKey<Scheme extends string> extends PublicKey<CredentialGlue, Scheme> {
  /** The issuer's name, which all of its keys share. */
  readonly name: string;
  /** The attributes that it issues. Each integer is given as its number of bits. */
  readonly schema: Schema;

  protected constructor(
    guard: typeof INTERNAL,
    wasm: CredentialInstance,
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
    cores.set(this, { attributes, isBalance, call: (invoke) => this.call(invoke) });
  }
}

/** Makes a key, which must have the `expected` schema if there is one. */
export type MakeSchemaKey<K> = (wasm: CredentialInstance, bytes: Uint8Array, expected?: EncodedSchema) => K;

function expecting<K>(call: string, options: KeyOptions<Schema>, make: MakeSchemaKey<K>): MakeSchemaKey<K> {
  const { schema } = named(call, options, ['schema']);
  const expected = schema === undefined ? undefined : encodeSchema(schema);
  return (wasm, bytes) => make(wasm, bytes, expected);
}

export async function readKeyBytes<K>(
  bytes: Uint8Array,
  options: KeyOptions<Schema>,
  make: MakeSchemaKey<K>,
): Promise<K> {
  return keyFromBytes(loader, bytes, expecting('fromBytes()', options, make));
}

export async function readKeyText<K>(
  kind: 'secret' | 'public',
  text: string,
  options: KeyOptions<Schema>,
  make: MakeSchemaKey<K>,
): Promise<K> {
  return keyFromText(loader, kind, text, expecting('fromText()', options, make));
}
