/**
 * The statements of each transaction. Values are written into the text, since only a query without parameters may
 * hold several statements. All are checked digits.
 */
import type { Entry } from '../database/store.ts';

/** One try at a claim. Its random number marks its entry, and names a lock that is held until it has ended. */
export interface Attempt extends Entry {
  attempt: bigint;
}

const bytes = (hex: string) => `decode('${hex}', 'hex')`;
/** A removal that a failover loses only refuses more, so it need not wait for a standby. */
const COMMIT_LOCALLY = 'SET LOCAL synchronous_commit = local';

/**
 * The last two results are the insertion and the store's state after it. Reading `retired` afterwards settles the race
 * with removal: an entry goes only once its key is retired, so a claim that found it gone sees that too. Locking the
 * key's row instead would make a MultiXact whenever two claims overlap.
 */
export function claim(schema: string, { keyId, nonce, expiresAt, attempt }: Attempt): string[] {
  const [keys, key] = [`${schema}.pqveil_keys`, bytes(keyId)];
  return [
    `SELECT pg_advisory_xact_lock(${attempt})`,
    `INSERT INTO ${keys} (key_id, expires_at) VALUES (${key}, ${expiresAt}) ON CONFLICT DO NOTHING`,
    `UPDATE ${keys} SET expires_at = ${expiresAt}
     WHERE key_id = ${key} AND NOT retired AND expires_at < ${expiresAt}`,
    `INSERT INTO ${schema}.pqveil_spent (key_id, nonce, attempt)
     SELECT key_id, ${bytes(nonce)}, ${attempt} FROM ${keys} WHERE key_id = ${key} AND NOT retired
     ON CONFLICT DO NOTHING`,
    `SELECT id, (SELECT retired FROM ${keys} WHERE key_id = ${key}) FROM ${schema}.pqveil_schema`,
  ];
}

/** Takes out what an attempt has committed, and never another's entry. The last result but one says if it has ended. */
export function undo(schema: string, { keyId, nonce, attempt }: Attempt): string[] {
  return [
    COMMIT_LOCALLY,
    `SELECT pg_try_advisory_xact_lock(${attempt}) AS ended`,
    `DELETE FROM ${schema}.pqveil_spent
     WHERE key_id = ${bytes(keyId)} AND nonce = ${bytes(nonce)} AND attempt = ${attempt}`,
  ];
}

/** Expiry goes by the database's clock, which all servers share. The inner ORDER BY keeps the search on the index. */
export function removeSome(schema: string, graceMs: number, limit: number): string[] {
  const [keys, spent] = [`${schema}.pqveil_keys`, `${schema}.pqveil_spent`];
  return [
    COMMIT_LOCALLY,
    `UPDATE ${keys} SET retired = true
     WHERE NOT retired AND expires_at < extract(epoch FROM now()) * 1000 - ${graceMs}`,
    `DELETE FROM ${spent} WHERE ctid = ANY (ARRAY(
       SELECT piece.ctid FROM ${keys} AS keys,
         LATERAL (SELECT ctid FROM ${spent} WHERE key_id = keys.key_id ORDER BY nonce LIMIT ${limit}) AS piece
       WHERE keys.retired LIMIT ${limit}))`,
  ];
}
