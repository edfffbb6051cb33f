import { randomUUID } from 'node:crypto';
import type { Database } from '../data-folder.ts';

const NONCES_KEPT = 100_000;

const TABLES =
  'CREATE TABLE IF NOT EXISTS nonces (number INTEGER PRIMARY KEY AUTOINCREMENT, nonce TEXT NOT NULL UNIQUE)';

/** Challenges that are each good once. They are on disk, so that an answer may come after a restart. */
export class Nonces {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db.exec(TABLES);
  }

  issue(): string {
    const nonce = randomUUID();
    const { lastInsertRowid } = this.#db.prepare('INSERT INTO nonces (nonce) VALUES (?)').run(nonce);
    this.#db.prepare('DELETE FROM nonces WHERE number <= ?').run(Number(lastInsertRowid) - NONCES_KEPT);
    return nonce;
  }

  /** Says whether it was issued and unused. */
  use(nonce: string): boolean {
    return this.#db.prepare('DELETE FROM nonces WHERE nonce = ?').run(nonce).changes > 0;
  }
}
