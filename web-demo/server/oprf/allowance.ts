import type { Database } from '../data-folder.ts';

const WINDOW_MILLISECONDS = 60_000;

const TABLES = `
  CREATE TABLE IF NOT EXISTS accounts (name TEXT PRIMARY KEY, spent INTEGER NOT NULL, ends_at INTEGER NOT NULL);
  CREATE INDEX IF NOT EXISTS accounts_by_end ON accounts (ends_at);`;

/** What each account has spent this minute. It is on disk, so that a restart gives a guesser no new tries. */
export class Allowance {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db.exec(TABLES);
  }

  /** Answers in the form that the OPRF handler's hook does. */
  spend(
    name: string,
    { cost, perMinute }: { cost: number; perMinute: number },
    now = Date.now(),
  ): true | { retryAfter: number } {
    // Ended minutes are dropped, so a minute's requests bound the size.
    this.#db.prepare('DELETE FROM accounts WHERE ends_at <= ?').run(now);
    const find = this.#db.prepare<[string], [number, number]>(
      'SELECT spent, ends_at FROM accounts WHERE name = ?',
    );
    const [spent, endsAt] = find.raw().get(name) ?? [0, now + WINDOW_MILLISECONDS];
    if (spent + cost > perMinute) return { retryAfter: Math.ceil((endsAt - now) / 1000) };
    this.#db.prepare('REPLACE INTO accounts VALUES (?, ?, ?)').run(name, spent + cost, endsAt);
    return true;
  }
}
