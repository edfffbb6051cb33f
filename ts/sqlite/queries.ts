/** Claims and removals each hold SQLite's one write lock from their start, so they cannot interleave. */
import type { Database } from 'better-sqlite3';
import type { Entry } from '../database/store.ts';

export function prepareQueries(db: Database) {
  const noteKey = db.prepare<Entry>(`
    INSERT INTO keys (key_id, expires_at) VALUES (unhex(:keyId), :expiresAt)
    ON CONFLICT (key_id) DO UPDATE SET expires_at = excluded.expires_at
    WHERE NOT retired AND expires_at < excluded.expires_at`);
  const insert = db.prepare<Entry>(`
    INSERT INTO spent SELECT id, unhex(:nonce) FROM keys WHERE key_id = unhex(:keyId) AND NOT retired
    ON CONFLICT DO NOTHING`);
  const retire = db.prepare<[number]>('UPDATE keys SET retired = 1 WHERE NOT retired AND expires_at < ?');
  const remove = db.prepare<[number]>(`
    DELETE FROM spent WHERE (key, nonce) IN
      (SELECT key, nonce FROM spent WHERE key IN (SELECT id FROM keys WHERE retired) LIMIT ?)`);

  const claimOne = (entry: Entry) => {
    noteKey.run(entry);
    return insert.run(entry).changes === 1;
  };
  const removeSome = (before: number, limit: number) => {
    retire.run(before);
    return remove.run(limit).changes;
  };
  return {
    claim: db.transaction((entries: Entry[]) => entries.map(claimOne)).immediate,
    remove: db.transaction(removeSome).immediate,
    close: (): void => void db.close(),
  };
}
