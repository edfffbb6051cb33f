import { createHash } from 'node:crypto';
import Database from 'better-sqlite3';

/** @typedef {import('../../shared/cards.js').Answer} Answer */
/** @typedef {import('../../shared/cards.js').Post} Post */

const POSTS_A_PAGE = 20;

const TABLES = `
  CREATE TABLE IF NOT EXISTS answers (route TEXT, id BLOB, answer TEXT NOT NULL, PRIMARY KEY (route, id));
  CREATE TABLE IF NOT EXISTS members (number INTEGER PRIMARY KEY, pseudonym TEXT NOT NULL UNIQUE);
  CREATE TABLE IF NOT EXISTS posts (number INTEGER PRIMARY KEY, member INTEGER, text TEXT NOT NULL, at INTEGER NOT NULL);`;

/** @param {string} id A secret of the visitor's, so only its digest is stored. */
const digestOf = (id) => createHash('sha256').update(id).digest();

/** What the sites keep for themselves: their answers, and the forum's accounts and posts. */
export class SiteData {
  #db;

  /** @param {string} path */
  constructor(path) {
    this.#db = new Database(path).exec(TABLES);
  }

  /**
   * @param {string} route
   * @param {string} id
   * @returns {Answer | undefined}
   */
  answerTo(route, id) {
    const query = this.#db.prepare('SELECT answer FROM answers WHERE route = ? AND id = ?');
    const answer = query.pluck().get(route, digestOf(id));
    return typeof answer === 'string' ? JSON.parse(answer) : undefined;
  }

  /**
   * Runs `act` unless this id has an answer, and stores what it did and its answer together.
   * @param {string} route
   * @param {string} id
   * @param {() => Answer} act
   */
  answerOnce(route, id, act) {
    const insert = this.#db.prepare('INSERT INTO answers VALUES (?, ?, ?)');
    const answerAnew = this.#db.transaction(() => {
      const answer = act();
      insert.run(route, digestOf(id), JSON.stringify(answer));
      return answer;
    });
    return this.answerTo(route, id) ?? answerAnew();
  }

  /** @param {string} pseudonym */
  join(pseudonym) {
    const { changes } = this.#db
      .prepare('INSERT OR IGNORE INTO members (pseudonym) VALUES (?)')
      .run(pseudonym);
    const number = this.#db.prepare('SELECT number FROM members WHERE pseudonym = ?').pluck().get(pseudonym);
    return { member: Number(number), isNew: changes > 0 };
  }

  /** @param {Omit<Post, 'number'>} post */
  addPost(post) {
    this.#db.prepare('INSERT INTO posts (member, text, at) VALUES (:member, :text, :at)').run(post);
  }

  /**
   * A page of posts, newest first.
   * @param {number} number
   */
  postsBefore(number) {
    const query = this.#db.prepare('SELECT * FROM posts WHERE number < ? ORDER BY number DESC LIMIT ?');
    return /** @type {Post[]} */ (query.all(number, POSTS_A_PAGE));
  }

  close() {
    this.#db.close();
  }
}
