/** Checks and errors that name an attribute. No message quotes a value, which may be secret. */
import { invalid, string, utf8, within } from '../shared/checks/arguments.ts';
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';

/** A name in a message. It may come from a stranger, so it is cut short and escaped. */
export const quoted = (name: string): string => JSON.stringify(name.slice(0, 64));

export function attributeError(code: PqveilErrorCode, attribute: string, problem: string): PqveilError {
  return Object.assign(new PqveilError(code, `The attribute ${quoted(attribute)} ${problem}`), { attribute });
}

/** Runs `check`, whose errors are about `attribute`. */
export function about<T>(attribute: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof PqveilError ? Object.assign(error, { attribute }) : error;
  }
}

/** The entries of a plain object. Those of a Map, or inherited ones, would silently be left out. */
export function entries(name: string, value: unknown): [string, unknown][] {
  const isObject = typeof value === 'object' && value !== null;
  if (isObject && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value)) return Object.entries(value);
  throw invalid(name, 'a plain object with no inherited members', value);
}

/** A copy of an array, with `undefined` in its holes. */
export function list(name: string, value: unknown, limit: number): unknown[] {
  if (!Array.isArray(value)) throw invalid(name, 'an array', value);
  return [...within(name, value, limit)];
}

/** The UTF-8 of a name, a choice or a scope. A decoder would drop a leading byte order mark, and so change it. */
export function label(name: string, value: unknown, limit: number): Uint8Array {
  const text = string(name, value, limit);
  if (/^$|^\ufeff|[\0\p{Surrogate}]/u.test(text)) {
    const message = `${name} must not be empty, or have a NUL, a byte order mark or a lone surrogate.`;
    throw new PqveilError('invalid-argument', message);
  }
  return within(`${name}, in bytes,`, utf8(name, text), limit);
}

export const u32 = (number: number): number[] => [0, 8, 16, 24].map((shift) => (number >>> shift) & 255);

/** An amount of a balance. */
export const MAX_AMOUNT = 2 ** 32 - 1;

/** Whether it is spelled as a holder id and a tag are. A second spelling of a tag could be claimed a second time. */
export const isDigest = (value: unknown): value is string =>
  typeof value === 'string' && /^[0-9a-f]{64}$/.test(value);

/** A copy of a valid Date, of any realm. */
export function instant(name: string, value: unknown): Date {
  const isDate = Object.prototype.toString.call(value) === '[object Date]';
  if (isDate && !Number.isNaN(Number(value))) return new Date(Number(value));
  throw invalid(name, 'a valid Date', isDate ? Number.NaN : value);
}
