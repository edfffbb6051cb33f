import { createHash } from 'node:crypto';

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** What is stored in place of a visitor's secret. Unlike a password it is too long to guess, so a quick hash is enough. */
export function digestOf(secret: string | Uint8Array): string {
  return createHash('sha256').update(secret).digest('hex');
}
