/** The checks of what a store is given. Only digits come out, so a backend may write them into SQL. */
import { anyBytes, invalid, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { toHex } from '../shared/modules/bytes.ts';

/** A checked claim. `keyId` and `nonce` are 64 hexadecimal digits, and `expiresAt` is whole milliseconds. */
export interface Entry {
  keyId: string;
  nonce: string;
  expiresAt: number;
}

/** Where a record is: 64 hexadecimal digits each. A space expires as a key does, and has a row among the keys. */
export interface Place {
  space: string;
  key: string;
}

/** A checked record, whose `value` is hexadecimal. */
export interface NewRecord extends Place {
  value: string;
  expiresAt: number;
}

/** Past every Date, so that the later of two expiries is simply the larger. */
const NEVER = Number.MAX_SAFE_INTEGER;
const MAX_VALUE_BYTES = 1024;

function readExpiry(expiresAt: unknown): number {
  const time = expiresAt === undefined ? NEVER : expiresAt instanceof Date && expiresAt.getTime();
  if (!Number.isSafeInteger(time)) throw invalid('expiresAt', 'a valid Date', expiresAt);
  return Number(time);
}

function readPair(groupName: string, group: unknown, itemName: string, item: unknown): [string, string] {
  const [bytes, digits] = [anyBytes(itemName, item), string(groupName, group)];
  if (bytes.length === 32 && /^[\da-f]{64}$/i.test(digits)) return [digits, toHex(bytes)];
  const message = `${itemName} must have 32 bytes, and ${groupName} 64 hexadecimal digits.`;
  throw new PqveilError('invalid-argument', message);
}

export function readClaim(given: { keyId: unknown; nonce: unknown; expiresAt: unknown }): Entry {
  named('claim()', given, ['keyId', 'nonce', 'expiresAt']);
  const [keyId, nonce] = readPair('keyId', given.keyId, 'nonce', given.nonce);
  return { keyId, nonce, expiresAt: readExpiry(given.expiresAt) };
}

export function readPlace(method: string, given: { space: unknown; key: unknown }): Place {
  named(method, given, ['space', 'key']);
  const [space, key] = readPair('space', given.space, 'key', given.key);
  return { space, key };
}

export function readRecord(given: Record<keyof NewRecord, unknown>): NewRecord {
  named('record()', given, ['space', 'key', 'value', 'expiresAt']);
  const [space, key] = readPair('space', given.space, 'key', given.key);
  const value = anyBytes('value', given.value);
  if (value.length > MAX_VALUE_BYTES)
    throw new PqveilError('too-large', `value has ${value.length} bytes, and may have ${MAX_VALUE_BYTES}.`);
  return { space, key, value: toHex(value), expiresAt: readExpiry(given.expiresAt) };
}
