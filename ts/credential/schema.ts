/** A schema, as users write it and as a key holds it. */
import { atMost, named, within } from '../shared/checks/arguments.ts';
import { concat, equal } from '../shared/modules/bytes.ts';
import { joinList } from '../shared/modules/list.ts';
import { about, attributeError, entries, label, list, quoted, u32 } from './checks.ts';
import type { AttributeType, Schema } from './types.ts';

/** The numbers of the types in an encoded schema. */
export const INTEGER = 0;
export const BOOLEAN = 1;
export const DATE = 2;
export const ENUMERATION = 3;
export const STRING = 4;

export const MAX_ATTRIBUTES = 128;
const MAX_NAME_BYTES = 64;
const MAX_CHOICES = 1024;
const MAX_INTEGER_BITS = 128;
/** All the room that a credential has. */
const MAX_STRING_BYTES = 103;

/** One attribute of a key, as its module describes it. */
export interface Attribute {
  name: string;
  kind: number;
  bits: number;
  choices: string[];
}

function encodeType(name: string, type: unknown): ArrayLike<number>[] {
  const of = `of ${quoted(name)}`;
  const head = (kind: number, size: number) => [[kind], u32(size)];
  if (type === 'boolean' || type === 'date') return head(type === 'date' ? DATE : BOOLEAN, 0);
  if (typeof type === 'number') return head(INTEGER, atMost(`The width ${of}`, type, MAX_INTEGER_BITS));
  if (typeof type === 'string' && /^uint(8|16|32|64)$/.test(type)) return head(INTEGER, +type.slice(4));
  if (Array.isArray(type)) {
    const choices = list(`The list of choices ${of}`, type, MAX_CHOICES);
    const encoded = choices.map((choice) => label(`A choice ${of}`, choice, MAX_NAME_BYTES));
    if (choices.length > 0 && new Set(choices).size === choices.length)
      return [...head(ENUMERATION, choices.length), joinList(encoded)];
    throw attributeError('invalid-argument', name, 'needs at least one choice, and each only once.');
  }
  if (typeof type === 'object' && type) {
    const { string } = named(`The type ${of}`, type as { string: unknown }, ['string']);
    return head(STRING, atMost(`The length ${of}`, string, MAX_STRING_BYTES));
  }
  const types =
    "a number of bits, 'uint8' to 'uint64', 'boolean', 'date', a list of choices or { string: bytes }";
  throw attributeError('invalid-argument', name, `has no known type. Use ${types}.`);
}

/** Each attribute's encoding, by its name. */
export type EncodedSchema = Map<string, Uint8Array>;

export function encodeSchema(schema: unknown): EncodedSchema {
  const encode = (name: string, type: unknown) =>
    concat([joinList([label(`The name ${quoted(name)}`, name, MAX_NAME_BYTES)]), ...encodeType(name, type)]);
  const all = within('The list of attributes', entries('schema', schema), MAX_ATTRIBUTES);
  return new Map(all.map(([name, type]) => [name, about(name, () => encode(name, type))]));
}

/** A frozen schema, in which each integer is its number of bits. */
export function schemaOf(attributes: readonly Attribute[]): Schema {
  const typeOf = ({ kind, bits, choices }: Attribute) =>
    Object.freeze([bits, 'boolean', 'date', choices, { string: bits / 8 }][kind]) as AttributeType;
  return Object.freeze(Object.fromEntries(attributes.map((each) => [each.name, typeOf(each)])));
}

/** The order of the attributes does not matter, since the key's own is the one that is used. */
export function expectSchema(schema: Schema, expected: EncodedSchema): void {
  const found = encodeSchema(schema);
  for (const name of [...found.keys(), ...expected.keys()]) {
    const [a, b] = [found.get(name), expected.get(name)];
    if (a && b && equal(a, b)) continue;
    const problem = 'is not the same in the key as in the schema. Use the schema that the key was made with.';
    throw attributeError('wrong-key', name, problem);
  }
}

export function findAttribute(attributes: readonly Attribute[], name: string): Attribute {
  const found = attributes.find((attribute) => attribute.name === name);
  if (found) return found;
  const known = attributes.map((attribute) => quoted(attribute.name)).join(', ');
  throw attributeError(
    'unknown-attribute',
    name,
    `is not in the key's schema, which has ${known || 'none'}.`,
  );
}
