import type { Poll } from 'pqveil/linkable/poll';
import type { Group } from '../../shared/polls.ts';
import type { Database } from '../data-folder.ts';

const TABLES = `
  CREATE TABLE IF NOT EXISTS members (public_key TEXT PRIMARY KEY, sample_key TEXT);
  CREATE TABLE IF NOT EXISTS polls (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, question TEXT NOT NULL, file TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS ballots (number INTEGER PRIMARY KEY, poll TEXT NOT NULL, line TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS ballots_by_poll ON ballots (poll);`;

/** The group's members, its polls and their ballots. Nothing ties a ballot to a member. */
export class GroupData {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db.exec(TABLES);
  }

  #column(query: string, ...values: string[]): string[] {
    return this.#db
      .prepare<string[], string>(query)
      .pluck()
      .all(...values);
  }

  members(): string[] {
    return this.#column('SELECT public_key FROM members ORDER BY public_key');
  }

  /** The secret keys of the members whom the server plays. A visitor's key never leaves its wallet. */
  sampleKeys(): string[] {
    return this.#column('SELECT sample_key FROM members WHERE sample_key IS NOT NULL');
  }

  addMembers(members: { publicKey: string; sampleKey: string | null }[]): void {
    const insert = this.#db.prepare('INSERT OR IGNORE INTO members VALUES (:publicKey, :sampleKey)');
    this.#db.transaction(() => members.map((member) => insert.run(member)))();
  }

  polls(): Group['polls'] {
    const query = 'SELECT id, number, question FROM polls ORDER BY number DESC';
    return this.#db.prepare<[], Group['polls'][number]>(query).all();
  }

  addPoll(poll: Poll): void {
    this.#db.prepare('INSERT INTO polls VALUES (NULL, ?, ?, ?)').run(poll.id, poll.question, poll.toText());
  }

  pollFile(id: string): string | undefined {
    return this.#column('SELECT file FROM polls WHERE id = ?', id).at(0);
  }

  addBallot(id: string, line: string): void {
    this.#db.prepare('INSERT INTO ballots (poll, line) VALUES (?, ?)').run(id, line);
  }

  ballotsFile(id: string): string {
    return this.#column('SELECT line FROM ballots WHERE poll = ? ORDER BY number', id).join('');
  }
}
