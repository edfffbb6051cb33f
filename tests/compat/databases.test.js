import { copyFileSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { open, useDatabases } from '../servers/support/databases.js';
import { sql } from '../servers/support/postgres.js';
import { POSTGRES_DUMP, SPENT, SQLITE_FILE } from './databases.js';

const { sqlite, postgres } = useDatabases();

test.each([
  { ...sqlite, restore: ({ path }) => copyFileSync(SQLITE_FILE, path) },
  {
    ...postgres,
    restore: ({ connectionString }) => sql(connectionString, readFileSync(POSTGRES_DUMP, 'utf8')),
  },
])(
  'a version 1 database in $name keeps its tokens, expiries and retired keys',
  async ({ newPlace, restore }) => {
    const place = await newPlace();
    await restore(place);
    const store = await open(place);
    const claimAll = (change) =>
      Promise.all(Object.values(SPENT).map((claim) => store.claim({ ...claim, ...change })));
    // An expiry long past moves none of the stored ones.
    const expiresAt = new Date(0);
    expect(await claimAll({ expiresAt })).toEqual([false, false, false, false]);
    expect(await claimAll({ expiresAt, nonce: new Uint8Array(32) })).toEqual([true, true, true, false]);
    expect(await store.removeExpired()).toBe(2);
  },
);
