import { once } from 'node:events';
import { createServer } from 'node:net';
import pg from 'pg';
import { PostgresSpentTokens } from 'pqveil/postgres';
import { expect, onTestFinished, test } from 'vitest';
import { open, useDatabases } from '../stores/support/databases.js';
import { sql } from '../stores/support/postgres.js';
import { entry, newRecord, placeOf } from '../stores/support/stores.js';
import { refusal } from '../support/checks.js';

const { postgres } = useDatabases();

async function untilWaiting({ connectionString }, count) {
  const query = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'";
  await expect.poll(() => sql(connectionString, query), { timeout: 60_000 }).toHaveLength(count);
}

test.each([
  ['a newer schema', 'unsupported-version', 'UPDATE pqveil_schema SET version = 3'],
  ['a schema that has lost a table', 'wrong-kind', 'DROP TABLE pqveil_spent'],
  ['a schema that has lost its records', 'wrong-kind', 'DROP TABLE pqveil_records'],
  ['a table of the same name', 'wrong-kind', 'DROP TABLE pqveil_schema, pqveil_spent'],
])('%s is refused and left untouched', async (_, code, change) => {
  const place = await postgres.newPlace();
  await open(place);
  await sql(place.connectionString, change);
  const tables = () =>
    sql(place.connectionString, "SELECT oid, xmin FROM pg_class WHERE relname LIKE 'pqveil%'");
  const before = await tables();
  await refusal(() => PostgresSpentTokens.connect(place), code);
  expect(await tables()).toEqual(before);
});

test('a claim that starts while its key is being removed is refused', async () => {
  const place = await postgres.newPlace();
  const [store, other] = [await open(place, { timeoutMs: 60_000 }), await open(place, { timeoutMs: 60_000 })];
  const spent = entry('old', 1, new Date(0));
  await store.claim(spent);
  // Holds the removal between retiring the key and deleting the entry.
  const holder = new pg.Client(place);
  await holder.connect();
  await holder.query('BEGIN; SELECT FROM pqveil_spent FOR UPDATE');
  const removal = store.removeExpired();
  await untilWaiting(place, 1);
  const claims = [store.claim(spent), other.claim({ ...spent, expiresAt: undefined })];
  await untilWaiting(place, 3);
  await holder.end();
  expect(await Promise.all([removal, ...claims])).toEqual([1, false, false]);
});

test('a claim that saw its key in force is refused if its entry is removed meanwhile', async () => {
  const place = await postgres.newPlace();
  const store = await open(place, { timeoutMs: 60_000 });
  const spent = entry('old', 1, new Date(0));
  await store.claim(spent);
  // Holds the claim between reading the key and looking for the entry.
  const holder = new pg.Client(place);
  await holder.connect();
  await holder.query(`
    CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
    CREATE TRIGGER pause BEFORE INSERT ON pqveil_spent FOR EACH ROW EXECUTE FUNCTION pause();
    SELECT pg_advisory_lock(1)`);
  const claim = store.claim(spent);
  await untilWaiting(place, 1);
  expect(await store.removeExpired()).toBe(1);
  await holder.end();
  expect(await claim).toBe(false);
});

test('a claim that gives up leaves no query waiting in the server', async () => {
  const place = await postgres.newPlace();
  const store = await open(place, { timeoutMs: 1500 });
  onTestFinished(await postgres.lock(place));
  await refusal(() => store.claim(entry('a', 1)), 'unavailable');
  await untilWaiting(place, 0);
});

test("the caller's pool is used, survives a connection cut during a claim, and is left open", async () => {
  const place = await postgres.newPlace();
  const pool = new pg.Pool(place).on('error', () => {});
  onTestFinished(() => pool.end());
  const store = await PostgresSpentTokens.connect({ pool, timeoutMs: 60_000 });
  const unlock = await postgres.lock(place);
  const cut = refusal(() => store.claim(entry('a', 1)), 'unavailable');
  await untilWaiting(place, 1);
  await pool.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event_type = 'Lock'");
  await cut;
  await unlock();
  expect(await store.claim(entry('a', 1))).toBe(true);
  await store.close();
  expect((await pool.query('SHOW statement_timeout')).rows).toEqual([{ statement_timeout: '0' }]);
});

test('a server that never answers is given up on', async () => {
  const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const connectionString = `postgres://test:secret@127.0.0.1:${server.address().port}/test`;
  const message = await refusal(() => open({ connectionString }, { timeoutMs: 100 }), 'unavailable');
  expect(message).not.toContain('secret');
});

test('connect() takes exactly one of a connection string and a pool', async () => {
  const place = await postgres.newPlace();
  const faults = [{}, { connectionString: '' }, { ...place, pool: {} }, { pool: new pg.Client(place) }];
  for (const fault of faults) await refusal(() => PostgresSpentTokens.connect(fault), 'invalid-argument');
});

const withSetting = ({ connectionString }, setting) => ({
  connectionString: `${connectionString}?options=${encodeURIComponent(`-c ${setting}`)}`,
});
const schemasOf = async ({ connectionString }) =>
  (await sql(connectionString, "SELECT schemaname FROM pg_tables WHERE tablename = 'pqveil_spent'")).map(
    ({ schemaname }) => schemaname,
  );

test('every search_path leads to the one record', async () => {
  const place = await postgres.newPlace();
  await sql(place.connectionString, 'CREATE SCHEMA "Odd;name"; CREATE SCHEMA other');
  const first = await open(withSetting(place, 'search_path="Odd;name"'));
  expect(await first.claim(entry('a', 1))).toBe(true);
  for (const path of ['other', 'public', 'none']) {
    const store = await open(withSetting(place, `search_path=${path}`));
    expect([store.id, await store.claim(entry('a', 1))]).toEqual([first.id, false]);
  }
  expect(await schemasOf(place)).toEqual(['Odd;name']);
});

test('where two schemas hold a record, the search_path must name one', async () => {
  const place = await postgres.newPlace();
  const { id } = await open(place);
  await sql(place.connectionString, 'ALTER SCHEMA public RENAME TO first; CREATE SCHEMA second');
  for (const table of ['pqveil_schema', 'pqveil_keys', 'pqveil_spent'])
    await sql(place.connectionString, `CREATE TABLE second.${table} (LIKE first.${table})`);
  await refusal(() => open(place), 'wrong-store', /first, second/);
  expect((await open(withSetting(place, 'search_path=first,second'))).id).toBe(id);
});

test('a store notices that its database has been replaced', async () => {
  const place = await postgres.newPlace();
  const store = await open(place);
  await store.claim(entry('a', 1));
  await sql(place.connectionString, 'DROP TABLE pqveil_schema, pqveil_keys, pqveil_spent, pqveil_records');
  const other = await open(place);
  await refusal(() => store.claim(entry('a', 1)), 'wrong-store', new RegExp(other.id));
  await refusal(() => store.record(newRecord('a', 1, [1])), 'wrong-store');
  await refusal(() => store.lookUp(placeOf('a', 1)), 'wrong-store');
  expect(await other.lookUp(placeOf('a', 1))).toBeUndefined();
});

test('connect() refuses a session that could not claim', async () => {
  const place = await postgres.newPlace();
  await open(place);
  await refusal(
    () => open(withSetting(place, 'default_transaction_read_only=on')),
    'unavailable',
    /read-only/,
  );
  const grant = (what) =>
    sql(place.connectionString, `GRANT ${what} ON ALL TABLES IN SCHEMA public TO origin`);
  await sql(place.connectionString, 'CREATE ROLE origin');
  await grant('SELECT, INSERT, UPDATE');
  await refusal(() => open(withSetting(place, 'role=origin')), 'unavailable', /permission denied/);
  await grant('DELETE');
  expect(await (await open(withSetting(place, 'role=origin'))).claim(entry('a', 1))).toBe(true);
});

test('overlapping claims make no MultiXact', async () => {
  const place = await postgres.newPlace();
  const store = await open(place, { timeoutMs: 60_000 });
  const made = async () => (await sql(place.connectionString, "SELECT mxid_age('1') AS count"))[0].count;
  await store.claim(entry('a', 'first'));
  const before = await made();
  const verdicts = await Promise.all(
    Array.from({ length: 200 }, (_, nonce) => store.claim(entry('a', nonce))),
  );
  expect(verdicts).not.toContain(false);
  expect(await made()).toBe(before);
});
