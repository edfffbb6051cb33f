import { randomUUID } from 'node:crypto';
import type { Database } from './data-folder.ts';

const NONCES_KEPT = 100_000;

const TABLES = `CREATE TABLE IF NOT EXISTS nonces (
  number INTEGER PRIMARY KEY, verifier TEXT NOT NULL, context TEXT NOT NULL UNIQUE)`;

/** One verifier's challenges, each good once. They are on disk, so that an answer may come after a restart. */
export class Nonces {
  readonly #db: Database;
  readonly #verifier: string;

  constructor(db: Database, verifier: string) {
    this.#db = db.exec(TABLES);
    this.#verifier = verifier;
  }

  /** @param contextOf The form in which the nonce will come back. */
  issue(contextOf = (nonce: string) => nonce): string {
    const nonce = randomUUID();
    const insert = this.#db.prepare('INSERT INTO nonces VALUES (NULL, ?, ?)');
    const { lastInsertRowid } = insert.run(this.#verifier, contextOf(nonce));
    this.#db.prepare('DELETE FROM nonces WHERE number <= ?').run(Number(lastInsertRowid) - NONCES_KEPT);
    return nonce;
  }

  /** Says whether it was issued and unused. */
  use(context: string): boolean {
    const remove = this.#db.prepare('DELETE FROM nonces WHERE verifier = ? AND context = ?');
    return remove.run(this.#verifier, context).changes > 0;
  }
}
