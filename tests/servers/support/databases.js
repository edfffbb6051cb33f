// Both databases behind one face, for the tests that hold for each.

import { join } from 'node:path';
import Database from 'better-sqlite3';
import pg from 'pg';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { temporaryFolders } from '../../docs/exec.js';
import { startPostgres } from './postgres.js';
import { openStore } from './stores.js';

/** Call while a test file loads. Each has `newPlace()`, and `lock(place)`, which gives the function that unlocks. */
export function useDatabases() {
  const newFolder = temporaryFolders();
  const sqlite = {
    name: 'SQLite',
    newPlace: async () => ({ path: join(newFolder(), 'spent.db') }),
    async lock({ path }) {
      const db = new Database(path).exec('BEGIN IMMEDIATE');
      return () => db.close();
    },
  };
  const postgres = {
    name: 'PostgreSQL',
    server: undefined,
    newPlace: async () => ({ connectionString: await postgres.server.newDatabase() }),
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
