/** Readers of the untrusted JSON in a backup. */
import { fromBase64Url } from '../shared/modules/bytes.ts';

/** Gives a field's value, or throws. */
export type Reader<T> = (value: unknown) => T;

export function refuse(): never {
  throw new TypeError('A field is missing or wrong.');
}

export const text: Reader<string> = (value) => (typeof value === 'string' ? value : refuse());
export const whole: Reader<number> = (value) => (Number.isSafeInteger(value) ? (value as number) : refuse());
export const bytes: Reader<Uint8Array<ArrayBuffer>> = (value) => fromBase64Url(text(value)) ?? refuse();

export function between(least: number, most: number): Reader<number> {
  return (value) => (whole(value) < least || whole(value) > most ? refuse() : whole(value));
}

export function oneOf<const T>(...choices: T[]): Reader<T> {
  return (value) => choices.find((choice) => choice === value) ?? refuse();
}

export function optional<T>(read: Reader<T>): Reader<T | undefined> {
  return (value) => (value === undefined ? undefined : read(value));
}

export function list<T>(read: Reader<T>): Reader<T[]> {
  return (value) => (Array.isArray(value) ? value.map(read) : refuse());
}

/** What the wallet would refuse from its caller must not come in through a backup. */
export function upTo<T extends { length: number }>(limit: number, read: Reader<T>): Reader<T> {
  return (value) => (Object(value).length > limit ? refuse() : read(value));
}

export function fields<T>(readers: { [K in keyof T]: Reader<T[K]> }): Reader<T> {
  const entries = Object.entries<Reader<unknown>>(readers);
  return (value) => {
    const found = entries.map(([name, read]) => [name, read(Object(value)[name])]);
    return Object.fromEntries(found.filter(([, field]) => field !== undefined)) as T;
  };
}

/** The records of a store that a version 1 backup lacks. */
export function store<T>(readers: { [K in keyof T]: Reader<T[K]> }): Reader<T[]> {
  return (value = []) => list(fields(readers))(value);
}
