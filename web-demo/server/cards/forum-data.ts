import type { Post } from '../../shared/cards.ts';
import type { Database } from '../data-folder.ts';
import { POSTS_A_PAGE } from '../posts.ts';

const TABLES = `
  CREATE TABLE IF NOT EXISTS members (number INTEGER PRIMARY KEY, pseudonym TEXT NOT NULL UNIQUE);
  CREATE TABLE IF NOT EXISTS posts (number INTEGER PRIMARY KEY, member INTEGER, text TEXT NOT NULL, at INTEGER NOT NULL);`;

/** The forum's accounts and posts. */
export class ForumData {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db.exec(TABLES);
  }

  join(pseudonym: string): { member: number; isNew: boolean } {
    const { changes } = this.#db
      .prepare('INSERT OR IGNORE INTO members (pseudonym) VALUES (?)')
      .run(pseudonym);
    const number = this.#db.prepare('SELECT number FROM members WHERE pseudonym = ?').pluck().get(pseudonym);
    return { member: Number(number), isNew: changes > 0 };
  }

  addPost(post: Omit<Post, 'number'>): void {
    this.#db.prepare('INSERT INTO posts (member, text, at) VALUES (:member, :text, :at)').run(post);
  }

  /** A page of posts, newest first. */
  postsBefore(number: number): Post[] {
    return this.#db
      .prepare<number[], Post>('SELECT * FROM posts WHERE number < ? ORDER BY number DESC LIMIT ?')
      .all(number, POSTS_A_PAGE);
  }
}
