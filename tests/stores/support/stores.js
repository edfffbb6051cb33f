// Either store, from the place of its database: `{ path }` or `{ connectionString }`.

import { createHash } from 'node:crypto';
import { PostgresSpentTokens } from 'pqveil/postgres';
import { SqliteSpentTokens } from 'pqveil/sqlite';

export function openStore(place, options) {
  const all = { ...place, ...options };
  return place.path ? SqliteSpentTokens.open(all) : PostgresSpentTokens.connect(all);
}

const digest = (name) => createHash('sha256').update(String(name)).digest();

/** A claim whose key id and nonce are the hashes of these names. */
export function entry(key, nonce, expiresAt) {
  return { keyId: digest(key).toString('hex'), nonce: digest(nonce), expiresAt };
}

/** Where a record is, from the hashes of these names. */
export const placeOf = (space, key) => ({ space: digest(space).toString('hex'), key: digest(key) });

export function newRecord(space, key, value, expiresAt) {
  return { ...placeOf(space, key), value: Uint8Array.from(value), expiresAt };
}
