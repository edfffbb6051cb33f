import { resolve } from 'node:path';
import { readSettings, STORE_OPTIONS, Store, type StoreOptions } from '../database/store.ts';
import { INTERNAL, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { SqliteBackend } from './backend.ts';

/** What `SqliteSpentTokens.open()` takes. */
export interface SqliteOptions extends StoreOptions {
  /** A file on a local disk, which is made if it is missing and no `id` is given. Several processes may share it. */
  path: string;
}

/** Spent tokens, and the records of credentials and balances, in a file. */
export class SqliteSpentTokens extends Store {
  /** Opens the database, and makes its tables if it has none. */
  static async open(options: SqliteOptions): Promise<SqliteSpentTokens> {
    const { path } = named('SqliteSpentTokens.open()', options, ['path', ...STORE_OPTIONS]);
    if (['', ':memory:'].includes(string('path', path)))
      throw new PqveilError(
        'invalid-argument',
        'path must name a file, or a restart would forget what is spent.',
      );
    const settings = readSettings(options);
    const { id, timeoutMs } = settings;
    const backend = await SqliteBackend.open({ path: resolve(path), id, timeoutMs });
    return new SqliteSpentTokens(INTERNAL, backend, settings);
  }
}
