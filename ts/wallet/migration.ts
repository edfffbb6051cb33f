/** Brings what version 1 stored, in a database or a backup, to version 2. It knew only format 1 keys and `am1`. */
import { createCardStores } from './cards/records.ts';
import { createMemberStores } from './members/records.ts';
import { createProofStore, createRetryIndex, type SigningKeyRecord } from './records.ts';
import { isOneMore } from './tracing.ts';
import type { KeyInfo } from './types.ts';

export function issuerKeyFromVersion1(key: Omit<KeyInfo, 'format' | 'tracing'>): KeyInfo {
  return { ...key, format: 1, tracing: isOneMore(key.scheme) };
}

export function signingKeyFromVersion1(key: Omit<SigningKeyRecord, 'scheme'>): SigningKeyRecord {
  return { ...key, scheme: 'am1' };
}

function rewrite<T>(store: IDBObjectStore, convert: (record: T) => unknown): void {
  const request = store.getAll();
  request.onsuccess = () => {
    for (const record of request.result) store.put(convert(record));
  };
}

/** If any of it fails, the browser rolls the whole `upgrade` back. */
export function migrateFromVersion1(upgrade: IDBTransaction): void {
  createProofStore(upgrade.db);
  createRetryIndex(upgrade.objectStore('credentials'));
  createCardStores(upgrade.db);
  createMemberStores(upgrade.db);
  rewrite(upgrade.objectStore('issuerKeys'), issuerKeyFromVersion1);
  rewrite(upgrade.objectStore('signingKeys'), signingKeyFromVersion1);
}
