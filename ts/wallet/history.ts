import type { Records } from './records.ts';
import type { Services } from './services.ts';
import type { Transaction } from './transaction.ts';
import type { HistoryEntry, ShownEntry } from './types.ts';

const MAX_ENTRIES = 200;

export async function history({ db }: Services): Promise<HistoryEntry[]> {
  return (await db.read((tx) => tx.all('history'))).reverse();
}

/** Adds an entry, drops the oldest, and gives the new one's key. */
export async function log<S extends 'history' | 'cardHistory'>(
  tx: Transaction,
  store: S,
  entry: Records[S],
): Promise<number> {
  const key = await tx.append(store, entry);
  tx.delete(store, IDBKeyRange.upperBound(key - MAX_ENTRIES));
  return key;
}

export async function logOutcome(
  tx: Transaction,
  key: number | undefined,
  outcome: ShownEntry['outcome'],
): Promise<void> {
  const entry = key === undefined ? undefined : await tx.get('history', key);
  if (entry?.type === 'shown') tx.put('history', { ...entry, outcome }, key);
}
