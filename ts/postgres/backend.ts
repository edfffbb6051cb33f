/**
 * A claim is committed only while its caller waits. A commit cannot be called back, though, and one that waits for a
 * missing standby heeds neither `statement_timeout` nor a closed socket. So a claim whose commit was not confirmed
 * keeps its turn until the server has ended it and its entry is out again. That bounds what is left in the server.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Deadline, now, withDeadline } from '../database/deadline.ts';
import { timedOut, unavailable } from '../database/errors.ts';
import { checkId } from '../database/id.ts';
import type { Backend, Entry } from '../database/store.ts';
import {
  begin,
  type Connection,
  type PostgresPool,
  type QueryResult,
  withConnection,
} from './connections.ts';
import * as queries from './queries.ts';
import type { Tables } from './schema.ts';
import { Turns } from './turns.ts';

interface Database {
  pool: PostgresPool;
  close(): Promise<void>;
  tables: Tables;
  timeoutMs: number;
}

const UNDO_INTERVAL_MS = 200;
/** Under overload the head of the queue has next to no time left, and every commit would have to be undone. */
const LEAST_SHARE_OF_TIMEOUT = 0.2;

export class PostgresBackend implements Backend {
  readonly id: string;
  readonly #database: Database;
  readonly #schema: string;
  readonly #turns: Turns;
  readonly #unconfirmed = new Set<queries.Attempt>();
  #isClosed = false;

  constructor(database: Database) {
    this.id = database.tables.id;
    this.#database = database;
    this.#schema = database.tables.schema;
    this.#turns = new Turns(database.pool.options?.max ?? 10);
  }

  claim(entry: Entry): Promise<boolean> {
    const { pool, timeoutMs } = this.#database;
    const attempt = { ...entry, attempt: crypto.getRandomValues(new BigInt64Array(1))[0] };
    // A retry waits here until its earlier attempt has been undone.
    const token = entry.keyId + entry.nonce;
    return this.#inTime(async (deadline) => {
      await this.#turns.take(token, deadline.signal);
      try {
        if (deadline.endsAt - now() < timeoutMs * LEAST_SHARE_OF_TIMEOUT) throw timedOut(timeoutMs);
        const isFirst = await withConnection(pool, deadline.signal, (connection) =>
          this.#attempt(connection, deadline, attempt),
        );
        this.#unconfirmed.delete(attempt);
        return isFirst;
      } finally {
        void this.#undoIfUnconfirmed(attempt).then(() => this.#turns.end(token));
      }
    });
  }

  async removeSome(graceMs: number, limit: number): Promise<number> {
    const results = await this.#transact(queries.removeSome(this.#schema, graceMs, limit));
    return results.at(-1)?.rowCount ?? 0;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#unconfirmed].map((attempt) => this.#tryToUndo(attempt)));
    await this.#database.close();
  }

  async #attempt(connection: Connection, deadline: Deadline, attempt: queries.Attempt): Promise<boolean> {
    const results = await connection.send(...begin(deadline), ...queries.claim(this.#schema, attempt));
    const [{ rowCount }, { rows }] = results.slice(-2);
    // The same address can come to lead to another database.
    checkId('The database', rows[0]?.id as string | undefined, this.id);
    deadline.signal.throwIfAborted();
    this.#unconfirmed.add(attempt);
    await connection.commit();
    return rowCount === 1 && rows[0].retired === false;
  }

  async #undoIfUnconfirmed(attempt: queries.Attempt): Promise<void> {
    while (this.#unconfirmed.has(attempt) && !this.#isClosed) {
      if (await this.#tryToUndo(attempt)) this.#unconfirmed.delete(attempt);
      else await sleep(UNDO_INTERVAL_MS, undefined, { ref: false });
    }
  }

  /** A failure is not reported, since the claims that meet the same one are. */
  #tryToUndo(attempt: queries.Attempt): Promise<boolean> {
    return this.#transact(queries.undo(this.#schema, attempt)).then(
      (results) => results.at(-2)?.rows[0].ended === true,
      () => false,
    );
  }

  /** In one round trip, for what does no harm if it is committed late. */
  #transact(statements: string[]): Promise<QueryResult[]> {
    return this.#inTime((deadline) =>
      withConnection(this.#database.pool, deadline.signal, async ({ send }) =>
        (await send(...begin(deadline), ...statements, 'COMMIT')).slice(0, -1),
      ),
    );
  }

  #inTime<T>(work: (deadline: Deadline) => Promise<T>): Promise<T> {
    return withDeadline(this.#database.timeoutMs, work).catch((error) => Promise.reject(unavailable(error)));
  }
}
