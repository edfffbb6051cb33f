/**
 * A write is committed only while its caller waits. A commit cannot be called back, though, and one that waits for a
 * missing standby heeds neither `statement_timeout` nor a closed socket. So a write whose commit was not confirmed
 * keeps its turn until the server has ended it, and a claim until its entry is out again. That bounds what is left in
 * the server. A record stays, since another caller may have been given its value.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { type Deadline, now, withDeadline } from '../database/deadline.ts';
import type { Entry, NewRecord, Place } from '../database/entries.ts';
import { timedOut, unavailable } from '../database/errors.ts';
import { checkId } from '../database/id.ts';
import type { Draw } from '../database/quota.ts';
import type { Charge, Charged } from '../database/rate-limit.ts';
import type { Backend, Recorded, Removal } from '../database/store.ts';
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

/** One try at a write. */
interface Attempt {
  number: bigint;
  statements: string[];
  /** Takes back what it has committed. */
  undo: string[];
}

const newNumber = () => crypto.getRandomValues(new BigInt64Array(1))[0];

const UNDO_INTERVAL_MS = 200;
/** Under overload the head of the queue has next to no time left, and every commit would have to be undone. */
const LEAST_SHARE_OF_TIMEOUT = 0.2;

export class PostgresBackend implements Backend {
  readonly id: string;
  readonly #database: Database;
  readonly #schema: string;
  readonly #turns: Turns;
  readonly #unconfirmed = new Set<Attempt>();
  #isClosed = false;

  constructor(database: Database) {
    this.id = database.tables.id;
    this.#database = database;
    this.#schema = database.tables.schema;
    this.#turns = new Turns(database.pool.options?.max ?? 10);
  }

  async claim(entry: Entry): Promise<boolean> {
    const number = newNumber();
    const statements = queries.claim(this.#schema, entry, number);
    const undo = queries.undoClaim(this.#schema, entry, number);
    return (await this.#write(entry.keyId + entry.nonce, { number, statements, undo }))?.rowCount === 1;
  }

  async record(record: NewRecord): Promise<Recorded | undefined> {
    const row = (await this.#writeAt(record, queries.record(this.#schema, record)))?.rows[0];
    return row && { isNew: Number(row.inserted) === 1, value: String(row.value) };
  }

  async forget(place: Place): Promise<boolean> {
    return (await this.#writeAt(place, queries.forget(this.#schema, place)))?.rowCount === 1;
  }

  async draw(draw: Draw): Promise<string[] | undefined> {
    const attempt = { number: newNumber(), statements: queries.draw(this.#schema, draw), undo: [] };
    return (await this.#write(draw.account, attempt))?.rows.map(({ key }) => String(key));
  }

  async charge(charge: Charge): Promise<Charged | undefined> {
    const attempt = { number: newNumber(), statements: queries.charge(this.#schema, charge), undo: [] };
    const row = (await this.#write(charge.counter.key, attempt))?.rows[0];
    return row && { isPaid: Number(row.paid) === 1, endsAt: Number(row.ends_at) };
  }

  async lookUp(place: Place): Promise<string | undefined> {
    const results = await this.#transact(queries.lookUp(this.#schema, place));
    return this.#decision(results)?.rows[0]?.value as string | undefined;
  }

  async removeSome(graceMs: number, limit: number): Promise<Removal> {
    const results = await this.#transact(queries.removeSome(this.#schema, graceMs, limit));
    const [spent, records, , left] = results.slice(-4).map(({ rowCount }) => rowCount ?? 0);
    return { removed: spent + records, hasMore: left > 0 };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#unconfirmed].map((attempt) => this.#tryToUndo(attempt)));
    await this.#database.close();
  }

  #writeAt({ space, key }: Place, statements: string[]): Promise<QueryResult | undefined> {
    return this.#write(space + key, { number: newNumber(), statements, undo: [] });
  }

  /** A retry has the same `name`, so it waits here until its earlier attempt has been undone. */
  #write(name: string, attempt: Attempt): Promise<QueryResult | undefined> {
    const { pool, timeoutMs } = this.#database;
    return this.#inTime(async (deadline) => {
      await this.#turns.take(name, deadline.signal);
      try {
        if (deadline.endsAt - now() < timeoutMs * LEAST_SHARE_OF_TIMEOUT) throw timedOut(timeoutMs);
        const decision = await withConnection(pool, deadline.signal, (connection) =>
          this.#attempt(connection, deadline, attempt),
        );
        this.#unconfirmed.delete(attempt);
        return decision;
      } finally {
        void this.#undoIfUnconfirmed(attempt).then(() => this.#turns.end(name));
      }
    });
  }

  async #attempt(connection: Connection, deadline: Deadline, attempt: Attempt) {
    const start = [...begin(deadline), queries.startAttempt(attempt.number)];
    const decision = this.#decision(await connection.send(...start, ...attempt.statements));
    deadline.signal.throwIfAborted();
    if (!decision) return void (await connection.send('ROLLBACK'));
    this.#unconfirmed.add(attempt);
    await connection.commit();
    return decision;
  }

  /** The result of the statement that decides, unless its key is retired or unknown. */
  #decision(results: QueryResult[]): QueryResult | undefined {
    const [decision, { rows }] = results.slice(-2);
    // The same address can come to lead to another database.
    checkId('The database', rows[0]?.id as string | undefined, this.id);
    return rows[0].retired === false ? decision : undefined;
  }

  async #undoIfUnconfirmed(attempt: Attempt): Promise<void> {
    while (this.#unconfirmed.has(attempt) && !this.#isClosed) {
      if (await this.#tryToUndo(attempt)) this.#unconfirmed.delete(attempt);
      else await sleep(UNDO_INTERVAL_MS, undefined, { ref: false });
    }
  }

  /** A failure is not reported, since the claims that meet the same one are. */
  #tryToUndo({ number, undo }: Attempt): Promise<boolean> {
    return this.#transact([...queries.checkAttempt(number), ...undo]).then(
      (results) => results.at(-1 - undo.length)?.rows[0].ended === true,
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
