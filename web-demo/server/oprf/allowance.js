import Database from 'better-sqlite3';

const WINDOW_MILLISECONDS = 60_000;

const TABLES = `
  CREATE TABLE IF NOT EXISTS accounts (name TEXT PRIMARY KEY, spent INTEGER NOT NULL, ends_at INTEGER NOT NULL);
  CREATE INDEX IF NOT EXISTS accounts_by_end ON accounts (ends_at);`;

/** What each account has spent this minute. It is on disk, so that a restart gives a guesser no new tries. */
export class Allowance {
  #db;

  /** @param {string} path */
  constructor(path) {
    this.#db = new Database(path).exec(TABLES);
  }

  /**
   * Answers in the form that the OPRF handler's hook does.
   * @param {string} name
   * @param {{ cost: number, perMinute: number }} charge
   * @returns {true | { retryAfter: number }}
   */
  spend(name, { cost, perMinute }, now = Date.now()) {
    // Ended minutes are dropped, so a minute's requests bound the size.
    this.#db.prepare('DELETE FROM accounts WHERE ends_at <= ?').run(now);
    const find = this.#db.prepare('SELECT spent, ends_at FROM accounts WHERE name = ?').raw();
    const [spent, endsAt] = /** @type {[number, number]} */ (
      find.get(name) ?? [0, now + WINDOW_MILLISECONDS]
    );
    if (spent + cost > perMinute) return { retryAfter: Math.ceil((endsAt - now) / 1000) };
    this.#db.prepare('REPLACE INTO accounts VALUES (?, ?, ?)').run(name, spent + cost, endsAt);
    return true;
  }

  close() {
    this.#db.close();
  }
}
