import Database from 'better-sqlite3';

const TABLES = `
  CREATE TABLE IF NOT EXISTS members (public_key TEXT PRIMARY KEY, sample_key TEXT);
  CREATE TABLE IF NOT EXISTS polls (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, request TEXT NOT NULL UNIQUE,
    question TEXT NOT NULL, file TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS ballots (number INTEGER PRIMARY KEY, poll TEXT NOT NULL, line TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS ballots_by_poll ON ballots (poll);`;

/** The group's members, its polls and their ballots. Nothing ties a ballot to a member. */
export class GroupData {
  #db;

  /** @param {string} path */
  constructor(path) {
    this.#db = new Database(path).exec(TABLES);
  }

  /**
   * @param {string} query
   * @param {string[]} values
   */
  #column(query, ...values) {
    return /** @type {string[]} */ (this.#db.prepare(query).pluck().all(values));
  }

  members() {
    return this.#column('SELECT public_key FROM members ORDER BY public_key');
  }

  /** The secret keys of the members whom the server plays. A visitor's key never leaves its wallet. */
  sampleKeys() {
    return this.#column('SELECT sample_key FROM members WHERE sample_key IS NOT NULL');
  }

  /** @param {{ publicKey: string, sampleKey: string | null }[]} members */
  addMembers(members) {
    const insert = this.#db.prepare('INSERT OR IGNORE INTO members VALUES (:publicKey, :sampleKey)');
    this.#db.transaction(() => members.map((member) => insert.run(member)))();
  }

  polls() {
    const query = this.#db.prepare('SELECT id, number, question FROM polls ORDER BY number DESC');
    return /** @type {import('../../shared/polls.js').Group['polls']} */ (query.all());
  }

  /** @param {string} request */
  pollOpenedBy(request) {
    return this.#column('SELECT id FROM polls WHERE request = ?', request).at(0);
  }

  /**
   * Says whether it was added: a request opens one poll, however often it comes.
   * @param {string} request
   * @param {import('pqveil/linkable/poll').Poll} poll
   */
  addPoll(request, poll) {
    const insert = this.#db.prepare('INSERT OR IGNORE INTO polls VALUES (NULL, ?, ?, ?, ?)');
    return insert.run(poll.id, request, poll.question, poll.toText()).changes > 0;
  }

  /** @param {string} id */
  pollFile(id) {
    return this.#column('SELECT file FROM polls WHERE id = ?', id).at(0);
  }

  /**
   * @param {string} id
   * @param {string} line
   */
  addBallot(id, line) {
    this.#db.prepare('INSERT INTO ballots (poll, line) VALUES (?, ?)').run(id, line);
  }

  /** @param {string} id */
  ballotsFile(id) {
    return this.#column('SELECT line FROM ballots WHERE poll = ? ORDER BY number', id).join('');
  }

  close() {
    this.#db.close();
  }
}
