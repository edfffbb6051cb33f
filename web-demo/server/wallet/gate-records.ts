import { type Gate, gateContext } from '../../shared/wallet.ts';
import type { Database } from '../data-folder.ts';
import { Nonces } from '../nonces.ts';

export interface Showing {
  message: Uint8Array;
  token: Uint8Array;
  context: string;
}

const TABLES = `
  CREATE TABLE IF NOT EXISTS admitted (
    gate TEXT, serial TEXT, message BLOB NOT NULL, token BLOB NOT NULL, context TEXT NOT NULL,
    PRIMARY KEY (gate, serial));`;

/** What one gate knows: the nonces that it gave out, and the showings that it admitted. */
export class GateRecords {
  readonly #db: Database;
  readonly #gate: Gate;
  readonly #nonces: Nonces;

  constructor(db: Database, gate: Gate) {
    this.#db = db.exec(TABLES);
    this.#gate = gate;
    this.#nonces = new Nonces(db, gate);
  }

  newNonce(): string {
    return this.#nonces.issue((nonce) => gateContext(this.#gate, nonce));
  }

  find(serial: string): Showing | undefined {
    const query = 'SELECT message, token, context FROM admitted WHERE gate = ? AND serial = ?';
    return this.#db.prepare<string[], Showing>(query).get(this.#gate, serial);
  }

  /** Uses up the showing's nonce and records it. Says whether that nonce was still open. */
  admit(serial: string, { message, token, context }: Showing): boolean {
    const insert = this.#db.prepare('INSERT INTO admitted VALUES (?, ?, ?, ?, ?)');
    return this.#db.transaction(() => {
      const wasOpen = this.#nonces.use(context);
      if (wasOpen) insert.run(this.#gate, serial, message, token, context);
      return wasOpen;
    })();
  }
}
