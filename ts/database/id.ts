/** A store's id, which tells the record that was used before from an empty or a different one. */
import { PqveilError } from '../shared/checks/error.ts';

export function isStoreId(value: unknown): value is string {
  return typeof value === 'string' && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(value);
}

/** `found` is `undefined` where there is no store, or one that has no id yet. */
export function checkId(where: string, found: string | undefined, expected: string | undefined): void {
  if (expected === undefined || found === expected) return;
  const instead = found ? `, but the store ${found}` : '';
  throw new PqveilError(
    'wrong-store',
    `${where} does not hold the store ${expected}${instead}, so spent tokens would be good again. Use that store. If it is lost, replace every key that it served.`,
  );
}
