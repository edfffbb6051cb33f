import { withDeadline } from '../database/deadline.ts';
import { unavailable } from '../database/errors.ts';
import { readSettings, STORE_OPTIONS, Store, type StoreOptions } from '../database/store.ts';
import { INTERNAL, invalid, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { PostgresBackend } from './backend.ts';
import { createPool, type PostgresPool, withConnection } from './connections.ts';
import { openTables } from './schema.ts';

/** Give one of `connectionString` and `pool`. */
export interface PostgresOptions extends StoreOptions {
  /** Like `postgres://user:password@host/database`. */
  connectionString?: string | undefined;
  /** Your own `pg.Pool`. It needs your `error` listener, and `close()` leaves it open. */
  pool?: PostgresPool | undefined;
}

/** Spent tokens, and the records of credentials and balances, in a PostgreSQL database. */
export class PostgresSpentTokens extends Store {
  /** Connects, and makes the tables if the database has none and no `id` is given. */
  static async connect(options: PostgresOptions): Promise<PostgresSpentTokens> {
    named('PostgresSpentTokens.connect()', options, ['connectionString', 'pool', ...STORE_OPTIONS]);
    const settings = readSettings(options);
    const { id, timeoutMs } = settings;
    const { pool, close } = await choosePool(options, timeoutMs);
    try {
      const tables = await withDeadline(timeoutMs, (deadline) =>
        withConnection(pool, deadline.signal, (connection) => openTables(connection, deadline, id)),
      );
      return new PostgresSpentTokens(
        INTERNAL,
        new PostgresBackend({ pool, close, tables, timeoutMs }),
        settings,
      );
    } catch (error) {
      await close();
      throw unavailable(error);
    }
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
