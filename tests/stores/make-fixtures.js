// Adds the fixture of each database that has none. A fixture that exists is never written again.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { findPostgres } from '../../scripts/setup/postgres.js';
import { postgresDump, QUOTA, RECORD, SPENT, sqliteFile } from './support/fixtures.js';
import { startPostgres } from './support/postgres.js';
import { openStore } from './support/stores.js';

const [SQLITE_FILE, POSTGRES_DUMP] = [sqliteFile('v2'), postgresDump('v2')];

async function fill(place) {
  const store = await openStore(place);
  await store.claim(SPENT.retired);
  await store.removeExpired();
  for (const claim of [SPENT.endless, SPENT.future, SPENT.expired]) await store.claim(claim);
  await store.record(RECORD);
  mock.timers.enable({ apis: ['Date'], now: QUOTA.time });
  await store.quota(QUOTA.options)({ requestIds: ['a', 'b'] });
  mock.timers.reset();
  await store.close();
}

if (!existsSync(SQLITE_FILE)) await fill({ path: SQLITE_FILE });

if (!existsSync(POSTGRES_DUMP)) {
  const server = await startPostgres();
  try {
    const connectionString = await server.newDatabase();
    await fill({ connectionString });
    const dump = execFileSync(join(findPostgres(), 'pg_dump'), ['--inserts', '--no-owner', connectionString]);
    // Comments, psql's commands and session settings vary with PostgreSQL's version.
    const lines = String(dump)
      .split('\n')
      .filter((line) => !/^(--|\\|SET |SELECT |$)/.test(line));
    writeFileSync(POSTGRES_DUMP, `${lines.join('\n')}\n`);
  } finally {
    await server.remove();
  }
}
