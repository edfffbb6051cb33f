/** Claims and removals each hold SQLite's one write lock from their start, so they cannot interleave. */
import { now } from '../database/deadline.ts';
import type { Entry } from '../database/store.ts';
import { type Database, hasCode, transaction } from './driver.ts';

export interface Batch {
  /** Entries to take out first. They were committed, but their callers had been told that the claim failed. */
  unheard: Entry[];
  claims: { entry: Entry; endsAt: number }[];
}

/** Whether a claim was the first, or that its time was up before the lock came. */
export type Verdict = boolean | 'late';

/** A batch that failed, and of which nothing can have been committed. */
export interface Unwritten {
  reason: string;
}

export function prepareQueries(db: Database) {
  const noteKey = db.prepare(`
    INSERT INTO keys (key_id, expires_at) VALUES (unhex(?), ?)
    ON CONFLICT (key_id) DO UPDATE SET expires_at = excluded.expires_at
    WHERE NOT retired AND expires_at < excluded.expires_at`);
  const insert = db.prepare(`
    INSERT INTO spent SELECT id, unhex(?) FROM keys WHERE key_id = unhex(?) AND NOT retired
    ON CONFLICT DO NOTHING`);
  const takeOut = db.prepare(
    'DELETE FROM spent WHERE nonce = unhex(?) AND key = (SELECT id FROM keys WHERE key_id = unhex(?))',
  );
  const retire = db.prepare('UPDATE keys SET retired = 1 WHERE NOT retired AND expires_at < ?');
  const remove = db.prepare(`
    DELETE FROM spent WHERE (key, nonce) IN
      (SELECT key, nonce FROM spent WHERE key IN (SELECT id FROM keys WHERE retired) LIMIT ?)`);

  function claimOne({ keyId, nonce, expiresAt }: Entry): boolean {
    noteKey.run(keyId, expiresAt);
    return insert.run(nonce, keyId).changes === 1;
  }

  function write({ unheard, claims }: Batch): Verdict[] | Unwritten {
    let isCommitting = false;
    try {
      return transaction(db, 'IMMEDIATE', () => {
        for (const { keyId, nonce } of unheard) takeOut.run(nonce, keyId);
        const verdicts = claims.map(({ entry, endsAt }) => (now() < endsAt ? claimOne(entry) : 'late'));
        isCommitting = true;
        return verdicts;
      });
    } catch (error) {
      // A commit that fails on the disk may have been written all the same.
      if (isCommitting && !hasCode(error, 'SQLITE_BUSY')) throw error;
      return { reason: (error as Error).message };
    }
  }

  return {
    write,
    remove: (before: number, limit: number): number =>
      transaction(db, 'IMMEDIATE', () => {
        retire.run(before);
        return remove.run(limit).changes;
      }),
    close: (): void => void db.close(),
  };
}
