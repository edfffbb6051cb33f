import type { Context, Handler, MiddlewareHandler } from 'hono';
import { malformed, readBody } from './body.ts';
import type { Database } from './data-folder.ts';
import { digestOf, UUID } from './secrets.ts';

const TABLES =
  'CREATE TABLE IF NOT EXISTS answers (route TEXT, id TEXT, answer TEXT NOT NULL, PRIMARY KEY (route, id))';

/** A request's id is random, since whoever knows it can read its answer. */
export function requestId(value: unknown): string {
  if (typeof value === 'string' && UUID.test(value)) return value;
  throw malformed('"id" must be a random UUID.');
}

const idInBody = async (c: Context) => (await readBody(c)).id;

/** One route's first answer to each request id, so that a retry acts once and learns what happened. */
export class Answers<Answer extends object> {
  readonly #db: Database;
  readonly #route: string;
  readonly #running = new Map<string, Promise<unknown>>();

  constructor(db: Database, route: string) {
    this.#db = db.exec(TABLES);
    this.#route = route;
  }

  find(id: string): Answer | undefined {
    const query = this.#db.prepare<string[], string>('SELECT answer FROM answers WHERE route = ? AND id = ?');
    const answer = query.pluck().get(this.#route, digestOf(id));
    return answer === undefined ? undefined : JSON.parse(answer);
  }

  /** Runs `act` unless this id has an answer. What it writes and its answer are stored together, or neither is. */
  once(id: string, act: () => Answer): Answer {
    const insert = this.#db.prepare('INSERT INTO answers VALUES (?, ?, ?)');
    const answerAnew = this.#db.transaction(() => {
      const answer = act();
      insert.run(this.#route, digestOf(id), JSON.stringify(answer));
      return answer;
    });
    return this.find(id) ?? answerAnew();
  }

  /**
   * Answers a repeated id before a guard can charge for it again, or refuse its token as spent. A repeat that overtakes
   * the first request waits for it.
   */
  repeat(idOf: (c: Context) => unknown = idInBody): MiddlewareHandler {
    return async (c, next) => {
      const id = requestId(await idOf(c));
      while (this.#running.has(id)) await this.#running.get(id);
      const answer = this.find(id);
      if (answer) return c.json(answer);
      const running = next().finally(() => this.#running.delete(id));
      this.#running.set(id, running);
      return running;
    };
  }

  /** Tells a visitor whose reply was lost what `{ id }` was answered, or `null`. It never acts. */
  readonly lookUp: Handler = async (c) => {
    const id = requestId(await idInBody(c));
    await this.#running.get(id);
    return c.json(this.find(id) ?? null);
  };
}
