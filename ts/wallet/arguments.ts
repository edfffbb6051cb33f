/** Checks of what callers pass to a wallet. */
import { encoding, invalid, isBytes, MAX_RING_TEXT, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import type { Encoded } from './operations.ts';

export const MAX_ISSUER_LENGTH = 260;
export const MAX_LABEL_LENGTH = 256;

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
