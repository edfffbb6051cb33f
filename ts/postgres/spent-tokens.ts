import { type Backend, readSettings, STORE_OPTIONS, Store, type StoreOptions } from '../database/store.ts';
import { INTERNAL, invalid, named, string } from '../runtime/arguments.ts';
import { PqveilError } from '../runtime/error.ts';
import { begin, createPool, type PostgresPool, withConnection } from './connections.ts';
import * as queries from './queries.ts';
import { setUpSchema } from './schema.ts';

/** Give one of `connectionString` and `pool`. */
export interface PostgresOptions extends StoreOptions {
  /** Like `postgres://user:password@host/database`. */
  connectionString?: string | undefined;
  /** Your own `pg.Pool`. It needs your `error` listener, and `close()` leaves it open. */
  pool?: PostgresPool | undefined;
}

/** An origin's `spentTokens`, in a PostgreSQL database. */
export class PostgresSpentTokens extends Store {
  /** Connects, and makes the tables if there are none. */
  static async connect(options: PostgresOptions): Promise<PostgresSpentTokens> {
    named('PostgresSpentTokens.connect()', options, ['connectionString', 'pool', ...STORE_OPTIONS]);
    const settings = readSettings(options);
    const { timeoutMs } = settings;
    const { pool, close } = await choosePool(options, timeoutMs);
    try {
      await withConnection(pool, timeoutMs, (send) => setUpSchema(send, timeoutMs));
    } catch (error) {
      await close();
      throw error;
    }
    const rowsChanged = (statements: string[]) =>
      withConnection(pool, timeoutMs, async (send) => {
        const results = await send(...begin(timeoutMs), ...statements, 'COMMIT');
        return results.at(-2)?.rowCount ?? 0;
      });
    const backend: Backend = {
      claim: async (entry) => (await rowsChanged(queries.claim(entry))) === 1,
      removeSome: (graceMs, limit) => rowsChanged(queries.removeSome(graceMs, limit)),
      close,
    };
    return new PostgresSpentTokens(INTERNAL, backend, settings);
  }
}

async function choosePool({ connectionString, pool }: PostgresOptions, timeoutMs: number) {
  // Given an empty string, the driver would connect to whatever its defaults name.
  if (pool === undefined ? !connectionString : connectionString !== undefined)
    throw new PqveilError('invalid-argument', 'connect() takes either a connectionString or a pool.');
  if (pool === undefined) {
    const own = await createPool(string('connectionString', connectionString), timeoutMs);
    return { pool: own, close: () => own.end() };
  }
  // A pg.Client has connect() too.
  if (typeof pool?.connect !== 'function' || !('totalCount' in pool))
    throw invalid('pool', 'a pg.Pool', pool);
  return { pool, close: async () => {} };
}
