/** One piece of the removal of what has expired. Each statement reads an index that leaves out the emptied keys. */
import type { Removal } from '../database/store.ts';
import { type Database, transaction } from './driver.ts';

const EXPIRED = 'SELECT id FROM keys WHERE NOT retired AND expires_at < ?';
const TO_EMPTY = 'SELECT id FROM keys WHERE retired AND NOT emptied ORDER BY id LIMIT ?';

export function prepareRemoval(db: Database): (before: number, limit: number) => Removal {
  const retire = db.prepare(`UPDATE keys SET retired = 1 WHERE id IN (${EXPIRED} LIMIT ?)`);
  const removeSpent = db.prepare(`
    DELETE FROM spent WHERE (key, nonce) IN (SELECT key, nonce FROM spent WHERE key IN (${TO_EMPTY}) LIMIT ?)`);
  const removeRecords = db.prepare(`
    DELETE FROM records WHERE (space, key) IN (SELECT space, key FROM records WHERE space IN (${TO_EMPTY}) LIMIT ?)`);
  const markEmptied = db.prepare(`
    UPDATE keys SET emptied = 1 WHERE id IN (${TO_EMPTY})
      AND NOT EXISTS (SELECT 1 FROM spent WHERE key = keys.id)
      AND NOT EXISTS (SELECT 1 FROM records WHERE space = keys.id)`);
  const findMore = db.prepare(`SELECT 1 WHERE EXISTS (${EXPIRED}) OR EXISTS (${TO_EMPTY})`);

  return (before, limit) =>
    transaction(db, 'IMMEDIATE', () => {
      retire.run(before, limit);
      let removed = removeSpent.run(limit, limit).changes;
      removed += removeRecords.run(limit, limit - removed).changes;
      markEmptied.run(limit);
      return { removed, hasMore: findMore.get(before, 1) !== undefined };
    });
}
