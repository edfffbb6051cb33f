import { copyFileSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { open, useDatabases } from './support/databases.js';
import { postgresDump, SPENT, sqliteFile } from './support/fixtures.js';
import { sql } from './support/postgres.js';

const { sqlite, postgres } = useDatabases();

async function restoreSqlite(version) {
  const place = await sqlite.newPlace();
  copyFileSync(sqliteFile(version), place.path);
  return place;
}

async function restorePostgres(version) {
  const place = await postgres.newPlace();
  await sql(place.connectionString, readFileSync(postgresDump(version), 'utf8'));
  return place;
}

describe.each([
  { name: 'SQLite', restore: restoreSqlite, storedId: 'be638094-bcf7-4f36-9a4e-80ed05501907' },
  { name: 'PostgreSQL', restore: restorePostgres, storedId: '186a51e1-57b1-4b02-a9bf-16e21ba75a57' },
])('$name', ({ restore, storedId }) => {
  test.each(['v1', 'v2'])('a database of %s keeps its tokens, expiries and retired keys', async (version) => {
    const store = await open(await restore(version));
    const claimAll = (change) =>
      Promise.all(Object.values(SPENT).map((claim) => store.claim({ ...claim, ...change })));
    // An expiry long past moves none of the stored ones.
    const expiresAt = new Date(0);
    expect(await claimAll({ expiresAt })).toEqual([false, false, false, false]);
    expect(await claimAll({ expiresAt, nonce: new Uint8Array(32) })).toEqual([true, true, true, false]);
    expect(await store.removeExpired()).toBe(2);
  });

  test('one of v1 gains one id, however many servers open it at once', async () => {
    const place = await restore('v1');
    await refusal(() => open(place, { id: storedId }), 'wrong-store');
    const [{ id }, ...others] = await Promise.all([open(place), open(place), open(place)]);
    expect([...others, await open(place, { id })].map((store) => store.id)).toEqual([id, id, id]);
    expect((await open(await restore('v1'))).id).not.toBe(id);
  });

  test('one of v2 keeps its id', async () => {
    expect((await open(await restore('v2'))).id).toBe(storedId);
  });
});

test("a role that does not own PostgreSQL's tables of v1 is told who can upgrade them", async () => {
  const place = await restorePostgres('v1');
  await sql(
    place.connectionString,
    'CREATE ROLE origin LOGIN; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO origin',
  );
  const limited = { connectionString: place.connectionString.replace('test@', 'origin@') };
  await refusal(() => open(limited), 'unavailable', /Connect once as their owner/);
  await open(place);
  expect(await (await open(limited)).claim(SPENT.endless)).toBe(false);
});
