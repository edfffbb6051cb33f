// PostgreSQL while the synchronous standby that it waits for is missing.

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { open, useDatabases } from '../stores/support/databases.js';
import { sql } from '../stores/support/postgres.js';
import { entry, newRecord } from '../stores/support/stores.js';
import { refusal } from '../support/checks.js';

const { postgres } = useDatabases();
const WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'";
const eventually = (read) => expect.poll(read, { timeout: 60_000 });

async function nameStandby({ connectionString }, name) {
  await sql(connectionString, `ALTER SYSTEM SET synchronous_standby_names = '${name}'`);
  await sql(connectionString, 'SELECT pg_reload_conf()');
}

/** A store with one key in use, whose server has then lost its standby. */
async function withoutStandby(timeoutMs, options = '') {
  const place = await postgres.newPlace();
  const query = (text) => sql(place.connectionString, text);
  const patient = await open(place, { timeoutMs: 60_000 });
  await patient.claim(entry('a', 'first'));
  const store = await open({ connectionString: place.connectionString + options }, { timeoutMs });
  await query('CREATE TABLE probe ()');
  await nameStandby(place, 'missing');
  const restore = () => nameStandby(place, '');
  onTestFinished(restore);
  // The setting takes a moment to reach the process that puts it in force.
  await eventually(async () => {
    const probe = query('SET synchronous_commit = on; INSERT INTO probe DEFAULT VALUES');
    await sleep(200);
    const cancelled = await query(`SELECT pg_cancel_backend(pid) ${WAITING}`);
    await Promise.race([probe, sleep(200)]);
    return cancelled.length > 0 && (await query(`SELECT ${WAITING}`)).length === 0;
  }).toBe(true);
  return { store, patient, query, restore };
}

test('abandoned claims hold a bounded number of connections, and their tokens stay good', async () => {
  const { store, patient, query, restore } = await withoutStandby(1000);
  const tokens = [];
  for (let round = 0; round < 4; round++) {
    const some = Array.from({ length: 15 }, (_, index) => entry('a', `${round} ${index}`));
    await Promise.all(some.map((token) => refusal(() => store.claim(token), 'unavailable')));
    tokens.push(...some);
  }
  expect(await query(`SELECT ${WAITING}`)).toHaveLength(10);
  expect(await store.removeExpired()).toBe(0);

  await restore();
  await eventually(() => query(`SELECT ${WAITING}`)).toHaveLength(0);
  await eventually(() => query('SELECT FROM pqveil_spent')).toHaveLength(1);
  expect(await Promise.all(tokens.map((token) => patient.claim(token)))).not.toContain(false);
  expect(await store.claim(tokens[0])).toBe(false);
});

test('a retry waits for its earlier attempt, and is then the first', async () => {
  const { store, restore } = await withoutStandby(3000);
  await refusal(() => store.claim(entry('a', 1)), 'unavailable');
  const retry = store.claim(entry('a', 1));
  await restore();
  expect([await retry, await store.claim(entry('a', 1))]).toEqual([true, false]);
});

test.each(['pg_cancel_backend', 'pg_terminate_backend'])(
  'a wait that %s() ends accepts no token and spends none, though the session hides warnings',
  async (end) => {
    const { store, query, restore } = await withoutStandby(
      60_000,
      '?options=-c%20client_min_messages%3Derror',
    );
    const claim = refusal(() => store.claim(entry('a', 1)), 'unavailable');
    await eventually(() => query(`SELECT ${end}(pid) ${WAITING}`)).toHaveLength(1);
    await claim;
    await restore();
    expect([await store.claim(entry('a', 1)), await store.claim(entry('a', 1))]).toEqual([true, false]);
  },
);

test('a record that the standby lacks is given to no retry until the standby is back', async () => {
  const { store, query, restore } = await withoutStandby(60_000);
  for (const value of [1, 2]) {
    const record = refusal(() => store.record(newRecord('a', 1, [value])), 'unavailable');
    await eventually(() => query(`SELECT pg_cancel_backend(pid) ${WAITING}`)).toHaveLength(1);
    await record;
  }
  await restore();
  expect(await store.record(newRecord('a', 1, [3]))).toEqual({ isNew: false, value: Uint8Array.of(1) });
});

test("undoing an attempt leaves another server's entry alone", async () => {
  const { store, patient, query, restore } = await withoutStandby(60_000);
  const claim = refusal(() => store.claim(entry('a', 1)), 'unavailable');
  await eventually(() => query(`SELECT ${WAITING}`)).toHaveLength(1);
  // As after a failover that lost the attempt: by the time of the undo, the token's entry is somebody else's.
  const swap = query('LOCK pqveil_spent; UPDATE pqveil_spent SET attempt = 1');
  await eventually(() => query("SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'")).toHaveLength(
    1,
  );
  await query(`SELECT pg_cancel_backend(pid) ${WAITING}`);
  await swap;
  await claim;
  await restore();
  expect([await store.claim(entry('a', 1)), await patient.claim(entry('a', 1))]).toEqual([false, false]);
});
