/** Checks of what callers pass to a wallet. */
import { MAX_KEYS } from '../privacy-pass/rotation.ts';
import { encoding, invalid, isBytes, MAX_RING_TEXT, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Encoded } from './parsing.ts';

export const MAX_ISSUER_LENGTH = 260;
export const MAX_LABEL_LENGTH = 256;
export const MAX_ORDER_LENGTH = 1024;

export function issuerName(value: unknown): string {
  // Lower case can be longer, and a stored name must pass this check again.
  const name = string('issuer', string('issuer', value).toLowerCase(), MAX_ISSUER_LENGTH);
  if (name === '') throw new PqveilError('invalid-argument', 'issuer must not be empty.');
  return name;
}

/** A key or a ring in a form that can be posted. The worker checks what it is. */
export function encoded(name: string, value: unknown): Encoded {
  if (typeof value === 'string') return string(name, value, MAX_RING_TEXT);
  if (isBytes(value)) return new Uint8Array(encoding(name, value));
  if (typeof Object(value).toBytes === 'function') return Object(value).toBytes();
  throw invalid(name, "one of pqveil's objects, or its text or bytes", value);
}

export function keysToPin(keys: unknown): Encoded[] {
  if (!Array.isArray(keys) || keys.length === 0) throw invalid('keys', 'an array of at least one key', keys);
  if (keys.length > MAX_KEYS) {
    const message = `Pin at most ${MAX_KEYS} keys of an issuer, since it can tell their users apart.`;
    throw new PqveilError('too-many-keys', message);
  }
  return keys.map((key) => encoded('Each of keys', key));
}
