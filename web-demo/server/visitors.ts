import { randomUUID } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { Database } from './data-folder.ts';
import { digestOf, UUID } from './secrets.ts';

export type WithVisitor = { Variables: { visitor: string } };

const COOKIE = 'visitor';
const COOKIE_SECONDS = 365 * 24 * 60 * 60;
const ENTRIES_SHOWN = 8;
const ENTRIES_KEPT = 100_000;

const TABLES = `
  CREATE TABLE IF NOT EXISTS logs (number INTEGER PRIMARY KEY, name TEXT, visitor TEXT, entry TEXT NOT NULL);
  CREATE INDEX IF NOT EXISTS logs_by_visitor ON logs (name, visitor);`;

/**
 * Tells browsers apart by a cookie, and puts a name for this one in `c.var.visitor`.
 * @param path The cookie goes only here. On a route that is anonymous, it would link a visitor's acts.
 */
export function identifyVisitor(path: string): MiddlewareHandler<WithVisitor> {
  return async (c, next) => {
    const sent = getCookie(c, COOKIE) ?? '';
    const secret = UUID.test(sent) ? sent : randomUUID();
    c.set('visitor', digestOf(secret));
    await next();
    if (secret !== sent)
      setCookie(c, COOKIE, secret, { path, httpOnly: true, sameSite: 'Strict', maxAge: COOKIE_SECONDS });
  };
}

/** What a server saw of each visitor, which only that visitor is shown. */
export class VisitorLog<Entry extends object> {
  readonly #db: Database;
  readonly #name: string;

  constructor(db: Database, name: string) {
    this.#db = db.exec(TABLES);
    this.#name = name;
  }

  add(visitor: string, entry: Entry): void {
    const insert = this.#db.prepare('INSERT INTO logs VALUES (NULL, ?, ?, ?)');
    const { lastInsertRowid } = insert.run(this.#name, visitor, JSON.stringify(entry));
    this.#db.prepare('DELETE FROM logs WHERE number <= ?').run(Number(lastInsertRowid) - ENTRIES_KEPT);
  }

  /** The last few entries, newest first. */
  of(visitor: string): Entry[] {
    const query = this.#db.prepare<unknown[], string>(
      'SELECT entry FROM logs WHERE name = ? AND visitor = ? ORDER BY number DESC LIMIT ?',
    );
    const entries = query.pluck().all(this.#name, visitor, ENTRIES_SHOWN);
    return entries.map((entry) => JSON.parse(entry));
  }
}
