/** Checks of what callers pass. Each takes the argument's `name`, for its error. */

import { PqveilError } from './error.ts';
import { proxyError } from './opaque.ts';

/** Bytes, or a string that stands for its UTF-8. */
export type BytesOrString = Uint8Array | string;

/** The longest context, text form, OPRF input or credential's message. */
export const MAX_INPUT_BYTES = 1 << 20;
/** The longest encoding, unless its kind has a limit of its own: room for the largest ring. */
export const MAX_ENCODING_BYTES = 2 * MAX_INPUT_BYTES;
/** The longest text of any kind, which is a ring's file. */
export const MAX_RING_TEXT = 16 << 20;

/** Passed by the package to its own constructors. */
export const INTERNAL: unique symbol = Symbol('pqveil');

export function checkInternal(guard: typeof INTERNAL, remedy: string): void {
  if (guard !== INTERNAL)
    throw new PqveilError('invalid-argument', `This constructor is private. Use ${remedy}.`);
}

/** Unlike `instanceof`, this knows the bytes of other realms, and cannot be fooled by a prototype or a tag. */
export function isBytes(value: unknown): value is Uint8Array {
  return Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value) === 'Uint8Array';
}

export function invalid(name: string, expected: string, value: unknown): PqveilError {
  const proxied = proxyError(value);
  if (proxied) return proxied;
  const found = Object.prototype.toString.call(value).slice('[object '.length, -1);
  const hints: Record<string, string> = {
    Promise: ' Await it first.',
    ArrayBuffer: ' Wrap it in a Uint8Array.',
  };
  return new PqveilError(
    'invalid-argument',
    `${name} must be ${expected}, not ${found}.${hints[found] ?? ''}`,
  );
}

export function within<T extends { length: number }>(name: string, value: T, limit: number): T {
  if (value.length <= limit) return value;
  throw new PqveilError('too-large', `${name} is longer than the limit of ${limit}. Pass a shorter one.`);
}

/** Bytes of any length. */
export function anyBytes(name: string, value: unknown): Uint8Array {
  if (!isBytes(value)) throw invalid(name, 'a Uint8Array', value);
  // A view whose buffer was transferred is empty, and cannot be read.
  return value.length === 0 ? new Uint8Array() : value;
}

/** One of the package's encodings. */
export function encoding(name: string, value: unknown, limit = MAX_ENCODING_BYTES): Uint8Array {
  return within(name, anyBytes(name, value), limit);
}

/** A token or a signature. One past the limit is invalid like any other, and is not worth copying. */
export function candidate(name: string, value: unknown, limit = MAX_ENCODING_BYTES): Uint8Array {
  const bytes = anyBytes(name, value);
  return bytes.length > limit ? new Uint8Array() : bytes;
}

export function string(name: string, value: unknown, limit = MAX_INPUT_BYTES): string {
  if (typeof value !== 'string') throw invalid(name, 'a string', value);
  return within(name, value, limit);
}

export function input(name: string, value: unknown): Uint8Array {
  if (typeof value !== 'string' && !isBytes(value)) throw invalid(name, 'a Uint8Array or a string', value);
  return within(
    name,
    isBytes(value) ? anyBytes(name, value) : utf8(name, string(name, value)),
    MAX_INPUT_BYTES,
  );
}

/** Lone surrogates would all encode as U+FFFD, so that one token could be spent under many strings. */
export function utf8(name: string, text: string): Uint8Array {
  if (!/\p{Surrogate}/u.test(text)) return new TextEncoder().encode(text);
  throw new PqveilError('invalid-argument', `${name} has a lone surrogate, so it has no UTF-8. Pass bytes.`);
}

/** An input that is empty when absent. */
export function optionalInput(name: string, value: unknown): Uint8Array {
  return value === undefined ? new Uint8Array() : input(name, value);
}

/** A whole number of at least `least`. */
export function count(name: string, value: unknown, least = 1): number {
  if (typeof value !== 'number') throw invalid(name, 'a number', value);
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw new PqveilError(
    'invalid-argument',
    `${name} must be a whole number of at least ${least}, not ${value}.`,
  );
}

/** A whole number from 1 to `limit`. */
export function atMost(name: string, value: unknown, limit: number): number {
  if (count(name, value) <= limit) return value as number;
  throw new PqveilError('too-large', `${name} must be at most ${limit}, not ${value}.`);
}

/** Such lists nest, so their limits multiply. */
const MAX_SETTINGS = 1024;

/** A list that configures something, such as a client's issuers. */
export function settingsList<T>(name: string, list: readonly T[]): readonly T[] {
  return within(name, list, MAX_SETTINGS);
}

/** An option that is off unless it is `true`. A truthy string such as "false" is refused. */
export function flag(name: string, value: unknown = false): boolean {
  if (typeof value !== 'boolean') throw invalid(name, 'true or false', value);
  return value;
}

export function optionalString(name: string, value: unknown): string | undefined {
  return value === undefined ? undefined : string(name, value);
}

export function optionalFunction<F>(name: string, value: F | undefined): F | undefined {
  if (value === undefined || typeof value === 'function') return value;
  throw invalid(name, 'a function', value);
}

/** The named arguments of `call`, which takes only the `known` ones. */
export function named<T extends object>(call: string, value: T, known: readonly (keyof T & string)[]): T {
  const names = known.join(', ');
  if (Object.prototype.toString.call(value) !== '[object Object]') {
    throw invalid(`The options of ${call}`, names ? `an object like { ${names} }` : 'left out', value);
  }
  const unknown = Object.keys(value).find((key) => !known.includes(key as keyof T & string));
  if (unknown === undefined) return value;
  throw new PqveilError('unknown-option', `${call} has no option "${unknown}". It takes ${names || 'none'}.`);
}
