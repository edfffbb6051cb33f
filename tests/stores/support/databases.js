// Both databases behind one face, for the tests that hold for each.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { loadDriver } from '../../../dist/sqlite/driver.js';
import { temporaryFolders } from '../../support/exec.js';
import { sql, startPostgres } from './postgres.js';
import { openStore } from './stores.js';

/** The store's own driver. Two copies of SQLite in one process do not see each other's locks. */
export const Database = await loadDriver();

/** Call while a test file loads. Each has `newPlace()`, `isEmpty(place)`, and `lock(place)`, which gives the function that unlocks. */
export function useDatabases() {
  const newFolder = temporaryFolders();
  const sqlite = {
    name: 'SQLite',
    newPlace: async () => ({ path: join(newFolder(), 'spent.db') }),
    isEmpty: async ({ path }) => !existsSync(path),
    async lock({ path }) {
      const db = new Database(path);
      db.exec('BEGIN IMMEDIATE');
      return () => db.close();
    },
  };
  const postgres = {
    name: 'PostgreSQL',
    server: undefined,
    newPlace: async () => ({ connectionString: await postgres.server.newDatabase() }),
    isEmpty: async ({ connectionString }) =>
      (await sql(connectionString, 'SELECT FROM pg_stat_user_tables')).length === 0,
    async lock(place) {
      const client = new pg.Client(place);
      await client.connect();
      await client.query('BEGIN; LOCK pqveil_spent');
      return () => client.end();
    },
  };
  beforeAll(async () => {
    postgres.server = await startPostgres();
  });
  afterAll(() => postgres.server?.remove());
  return { sqlite, postgres };
}

/** A store that is closed when the test ends. */
export async function open(place, options) {
  const store = await openStore(place, options);
  onTestFinished(() => store.close());
  return store;
}
