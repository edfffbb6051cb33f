// What the two OPRF sections and their server must agree on.
import type { OprfAttempt } from 'pqveil/oprf';

export const PASSWORD_CONTEXT = 'pqveil demo password';
export const MAX_ACCOUNT_LENGTH = 64;
export const TRIES_PER_MINUTE = 5;

export const CONTACTS_CONTEXT = 'pqveil demo contacts';
/** Each address costs about 19 KB of traffic. */
export const MAX_CONTACTS = 500;
/** Outputs are free to compare, so only this stops a client from trying every address there is. */
export const CONTACTS_PER_MINUTE = 4 * MAX_CONTACTS;

/** What the server saw of one request. */
export interface Sighting {
  kind: OprfAttempt['kind'];
  /** How many inputs the request hid. */
  count: number;
  bytes: number;
  /** The request's SHA-256, in hexadecimal. */
  digest: string;
  account?: string;
  isAllowed: boolean;
}

/**
 * One spelling for each account, and so one key and one allowance.
 * @returns Nothing if the name is empty or too long.
 */
export function accountName(typed: string): string | undefined {
  const name = typed.trim().toLowerCase().normalize('NFC');
  return name !== '' && name.length <= MAX_ACCOUNT_LENGTH ? name : undefined;
}
