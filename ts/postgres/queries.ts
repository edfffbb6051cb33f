/**
 * Each of these is one transaction, whose last statement's row count is the answer. Values are written into the
 * text, since only a query without parameters may hold several statements. All are checked digits.
 */
import type { Entry } from '../database/store.ts';

/**
 * `FOR SHARE` settles the race with removal. Retiring a key waits for the claims that hold its row, and a claim
 * that had to wait reads the row again, so none can succeed once an entry may have gone.
 */
export function claim({ keyId, nonce, expiresAt }: Entry): string[] {
  const key = `decode('${keyId}', 'hex')`;
  return [
    `INSERT INTO pqveil_keys (key_id, expires_at) VALUES (${key}, ${expiresAt}) ON CONFLICT DO NOTHING`,
    `UPDATE pqveil_keys SET expires_at = ${expiresAt}
     WHERE key_id = ${key} AND NOT retired AND expires_at < ${expiresAt}`,
    `INSERT INTO pqveil_spent (key_id, nonce)
     SELECT key_id, decode('${nonce}', 'hex') FROM pqveil_keys WHERE key_id = ${key} AND NOT retired FOR SHARE
     ON CONFLICT DO NOTHING`,
  ];
}

/** Expiry goes by the database's clock, which all servers share. The inner ORDER BY keeps the search on the index. */
export function removeSome(graceMs: number, limit: number): string[] {
  return [
    `UPDATE pqveil_keys SET retired = true
     WHERE NOT retired AND expires_at < extract(epoch FROM now()) * 1000 - ${graceMs}`,
    `DELETE FROM pqveil_spent WHERE ctid = ANY (ARRAY(
       SELECT piece.ctid FROM pqveil_keys AS keys,
         LATERAL (SELECT ctid FROM pqveil_spent WHERE key_id = keys.key_id ORDER BY nonce LIMIT ${limit}) AS piece
       WHERE keys.retired LIMIT ${limit}))`,
  ];
}
