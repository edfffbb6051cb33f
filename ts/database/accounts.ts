/** What quotas and rate limits share: names for accounts that give none away, and how a failed count is answered. */
import { createHash, createHmac } from 'node:crypto';
import { input, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';

/** What a count needs of its store. */
export interface Ledger<Asked, Answer> {
  id: string;
  write(asked: Asked): Promise<Answer>;
  onError(error: unknown): void;
}

const LEAST_SECRET_BYTES = 16;
const spell = (parts: string[]) => JSON.stringify(['pqveil-quota-1', ...parts]);

export const spaceOf = (...parts: string[]): string =>
  createHash('sha256').update(spell(parts)).digest('hex');

function readSecret(secret: unknown): Uint8Array {
  if (secret === undefined) return new Uint8Array();
  const bytes = input('secret', secret);
  if (bytes.length >= LEAST_SECRET_BYTES) return bytes;
  throw new PqveilError('invalid-argument', `secret must have at least ${LEAST_SECRET_BYTES} bytes.`);
}

export function keyedDigests(storeId: string, secret: unknown): (...parts: string[]) => string {
  const key = createHmac('sha256', storeId).update(readSecret(secret)).digest();
  return (...parts) => createHmac('sha256', key).update(spell(parts)).digest('hex');
}

/** `undefined` if nobody is logged in. */
export function readAccount(account: unknown): string | undefined {
  const isNobody = account === undefined || account === null || account === false || account === '';
  return isNobody ? undefined : string('The result of account()', account);
}

/** The client learns only that it should try again. */
export async function writeOrBusy<Asked, Answer>(
  ledger: Ledger<Asked, Answer>,
  asked: Asked,
  noun: string,
): Promise<Answer> {
  try {
    return await ledger.write(asked);
  } catch (error) {
    if (Object(error).code !== 'unavailable') throw error;
    ledger.onError(error);
    throw new PqveilError('busy', `The ${noun} cannot be checked now. Try again shortly.`, { retryAfter: 1 });
  }
}

export const secondsUntil = (time: number): number => Math.max(1, Math.ceil((time - Date.now()) / 1000));
