/** Attributes' values and their bytes. */
import { utf8 } from '../shared/checks/arguments.ts';
import { wiping } from '../shared/keys/secret.ts';
import { attributeError, entries, quoted } from './checks.ts';
import { dateToDay, dayToDate } from './dates.ts';
import { type Attribute, BOOLEAN, DATE, ENUMERATION, findAttribute, INTEGER, STRING } from './schema.ts';
import type { AttributeValue } from './types.ts';

/** Values by their attributes' names. */
export type Values = Record<string, AttributeValue>;

const lengthOf = ({ bits }: Attribute): number => Math.ceil(bits / 8);

/** The number that stands for a value, if it is of the attribute's type. */
function numberOf({ kind, choices }: Attribute, value: unknown): number | bigint | undefined {
  if (kind === DATE) return dateToDay(value);
  if (kind === BOOLEAN) return typeof value === 'boolean' ? +value : undefined;
  if (kind === ENUMERATION) return choices.indexOf(value as string);
  return typeof value === 'bigint' || Number.isSafeInteger(value) ? (value as number | bigint) : undefined;
}

/** Writes a value over zeros, and says whether it fits. */
function write(attribute: Attribute, value: unknown, bytes: Uint8Array): boolean {
  if (attribute.kind === STRING) {
    // Zeros fill a string up, so one in it could not be told from its end.
    if (typeof value !== 'string' || value.length > bytes.length || /[\0\p{Surrogate}]/u.test(value))
      return false;
    return wiping(utf8('', value), (text) => {
      if (text.length <= bytes.length) bytes.set(text);
      return text.length <= bytes.length;
    });
  }
  const number = BigInt(numberOf(attribute, value) ?? -1);
  for (const index of bytes.keys()) bytes[index] = Number((number >> BigInt(8 * index)) & 255n);
  return number >> BigInt(attribute.bits) === 0n;
}

function expected({ kind, bits, choices }: Attribute): string | undefined {
  return [
    `a whole number from 0 to ${2n ** BigInt(bits) - 1n}${bits > 53 ? ', as a bigint from 2^53 on' : ''}`,
    'true or false',
    "a real day, as a string like '2008-02-29' (a Date is an instant, and has no day)",
    `one of ${choices.slice(0, 8).map(quoted).join(', ')}${choices.length > 8 ? ' and its other choices' : ''}`,
    `a string of at most ${bits / 8} bytes of UTF-8, with no NUL or lone surrogate`,
  ][kind];
}

/** `role` says which of the attribute's values this is, for the error. */
export function encodeValue(
  attribute: Attribute,
  value: unknown,
  role: string,
  bytes: Uint8Array = new Uint8Array(lengthOf(attribute)),
): Uint8Array {
  if (write(attribute, value, bytes)) return bytes;
  throw attributeError('invalid-argument', attribute.name, `needs ${role} that is ${expected(attribute)}.`);
}

function read({ kind, bits, choices }: Attribute, bytes: Uint8Array): AttributeValue | undefined {
  if (kind === STRING) return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes).split('\0')[0];
  const big = bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const number = Number(big);
  if (kind === INTEGER) return bits > 53 ? big : number;
  return kind === DATE ? dayToDate(number) : kind === BOOLEAN ? number === 1 : choices[number];
}

/** Some bits stand for no value, such as a choice past the last. Only another program could have issued them. */
export function decodeValue(attribute: Attribute, bytes: Uint8Array): AttributeValue {
  const value = read(attribute, bytes);
  const isExact = (again: Uint8Array) =>
    write(attribute, value, again) &&
    !again.reduce((found, byte, at) => found | (byte ^ (bytes[at] as number)), 0);
  if (wiping(new Uint8Array(bytes.length), isExact)) return value as AttributeValue;
  throw attributeError(
    'malformed',
    attribute.name,
    'holds no value of its type. Ask the issuer for a new one.',
  );
}

/** Each attribute with its part of `bytes`. */
function split(attributes: readonly Attribute[], bytes: Uint8Array): [Attribute, Uint8Array][] {
  let end = 0;
  return attributes.map((attribute) => {
    end += lengthOf(attribute);
    return [attribute, bytes.subarray(end - lengthOf(attribute), end)];
  });
}

/** Runs `use` on the bytes of `values`, which has exactly these `attributes`, and wipes them. */
export function withValues<T>(
  attributes: readonly Attribute[],
  values: unknown,
  use: (bytes: Uint8Array) => T,
): T {
  const given = new Map(entries('attributes', values === undefined ? {} : values));
  for (const name of given.keys()) findAttribute(attributes, name);
  return wiping(new Uint8Array(attributes.reduce((sum, each) => sum + lengthOf(each), 0)), (bytes) => {
    for (const [attribute, part] of split(attributes, bytes)) {
      const { name } = attribute;
      if (!given.has(name))
        throw attributeError('invalid-argument', name, 'is missing. Give each one a value.');
      encodeValue(attribute, given.get(name), 'a value', part);
    }
    return use(bytes);
  });
}

export function decodeValues(attributes: readonly Attribute[], bytes: Uint8Array): Values {
  return Object.fromEntries(
    split(attributes, bytes).map(([each, part]) => [each.name, decodeValue(each, part)]),
  );
}
