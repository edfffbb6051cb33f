import { randomUUID } from 'node:crypto';
import { type Gate, gateContext } from '../../shared/wallet.ts';
import type { Database } from '../data-folder.ts';

export interface Showing {
  message: Uint8Array;
  token: Uint8Array;
  context: string;
}

const NONCES_KEPT = 100_000;

const TABLES = `
  CREATE TABLE IF NOT EXISTS nonces (number INTEGER PRIMARY KEY, gate TEXT NOT NULL, context TEXT NOT NULL UNIQUE);
  CREATE TABLE IF NOT EXISTS admitted (
    gate TEXT, serial TEXT, message BLOB NOT NULL, token BLOB NOT NULL, context TEXT NOT NULL,
    PRIMARY KEY (gate, serial));`;

/** What one gate knows: the nonces that it gave out, and the showings that it admitted. */
export class GateRecords {
  readonly #db: Database;
  readonly #gate: Gate;

  constructor(db: Database, gate: Gate) {
    this.#db = db.exec(TABLES);
    this.#gate = gate;
  }

  newNonce(): string {
    const nonce = randomUUID();
    const insert = this.#db.prepare('INSERT INTO nonces VALUES (NULL, ?, ?)');
    const { lastInsertRowid } = insert.run(this.#gate, gateContext(this.#gate, nonce));
    this.#db.prepare('DELETE FROM nonces WHERE number <= ?').run(Number(lastInsertRowid) - NONCES_KEPT);
    return nonce;
  }

  find(serial: string): Showing | undefined {
    const query = 'SELECT message, token, context FROM admitted WHERE gate = ? AND serial = ?';
    return this.#db.prepare<string[], Showing>(query).get(this.#gate, serial);
  }

  /** Uses up the showing's nonce and records it. Says whether that nonce was still open. */
  admit(serial: string, { message, token, context }: Showing): boolean {
    const close = this.#db.prepare('DELETE FROM nonces WHERE gate = ? AND context = ?');
    const insert = this.#db.prepare('INSERT INTO admitted VALUES (?, ?, ?, ?, ?)');
    return this.#db.transaction(() => {
      const wasOpen = close.run(this.#gate, context).changes > 0;
      if (wasOpen) insert.run(this.#gate, serial, message, token, context);
      return wasOpen;
    })();
  }
}
