// The records of holders' ids and of spent balances, in both stores.

import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { Database, open, useDatabases } from './support/databases.js';
import { sql } from './support/postgres.js';
import { entry, newRecord, placeOf } from './support/stores.js';

const { sqlite, postgres } = useDatabases();
const inHours = (hours) => new Date(Date.now() + hours * 3_600_000);
const times = (length, make) => Promise.all(Array.from({ length }, (_, index) => make(index)));

/** Keys that expired long ago, every other one with a record, as a year of short epochs would leave them. */
const addExpiredKeys = {
  SQLite({ path }, count) {
    const db = new Database(path);
    db.exec(`
      WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
      INSERT INTO keys (key_id, expires_at) SELECT randomblob(32), n FROM numbers;
      INSERT INTO records SELECT id, key_id, key_id FROM keys WHERE expires_at % 2 = 0`);
    db.close();
  },
  PostgreSQL: ({ connectionString }, count) =>
    sql(
      connectionString,
      `INSERT INTO pqveil_keys SELECT sha256(int4send(n)), n FROM generate_series(1, ${count}) AS n;
       INSERT INTO pqveil_records SELECT key_id, key_id, key_id FROM pqveil_keys WHERE expires_at % 2 = 0`,
    ),
};

describe.each([sqlite, postgres])('$name', ({ name, newPlace }) => {
  test('of simultaneous records one is stored, and all are given its value', async () => {
    const place = await newPlace();
    const stores = await times(2, () => open(place, { timeoutMs: 60_000 }));
    for (const space of ['a', 'b']) {
      const answers = await times(20, (index) => stores[index % 2].record(newRecord(space, 1, [index])));
      const winner = answers.findIndex(({ isNew }) => isNew);
      const value = Uint8Array.of(winner);
      expect(answers).toEqual(answers.map((_, index) => ({ isNew: index === winner, value })));
      expect(await stores[0].lookUp(placeOf(space, 1))).toEqual(value);
    }
    expect(await stores[0].claim(entry('a', 1))).toBe(true);

    expect(await stores[0].forget(placeOf('a', 1))).toBe(true);
    expect(await stores[1].forget(placeOf('a', 1))).toBe(false);
    expect(await stores[1].lookUp(placeOf('a', 1))).toBeUndefined();
    expect(await stores[1].lookUp(placeOf('b', 1))).toBeDefined();
    expect((await stores[1].record(newRecord('a', 1, [99]))).isNew).toBe(true);
    expect(await stores[1].forget(placeOf('unknown', 1))).toBe(false);
    expect(await stores[1].lookUp(placeOf('unknown', 1))).toBeUndefined();
  });

  test('a value has 0 to 1,024 bytes, and other bad input is refused', async () => {
    const store = await open(await newPlace());
    for (const length of [0, 1024]) {
      const record = newRecord('a', length, crypto.getRandomValues(new Uint8Array(length)));
      const value = record.value.slice();
      const first = store.record(record);
      record.value.fill(0);
      expect(await first).toEqual({ isNew: true, value });
      expect(await store.record(record)).toEqual({ isNew: false, value });
      expect(await store.lookUp(placeOf('a', length))).toEqual(value);
    }
    await refusal(() => store.record(newRecord('a', 1, new Uint8Array(1025))), 'too-large');
    for (const fault of [{ space: "'" }, { key: new Uint8Array(31) }, { value: 'text' }, { expiresAt: 5 }])
      await refusal(() => store.record({ ...newRecord('a', 1, [1]), ...fault }), 'invalid-argument');
    for (const method of ['lookUp', 'forget'])
      await refusal(() => store[method]({ ...placeOf('a', 1), space: "'" }), 'invalid-argument');
  });

  test('a space goes whole at its latest expiry, and is then refused for good', async () => {
    const place = await newPlace();
    const store = await open(place, { timeoutMs: 60_000 });
    await addExpiredKeys[name](place, 2100);
    await store.record(newRecord('expired', 1, [1], inHours(-2)));
    await store.record(newRecord('extended', 1, [2], inHours(-2)));
    await store.record(newRecord('extended', 2, [3], inHours(2)));
    await store.record(newRecord('endless', 1, [4]));
    expect([await store.removeExpired(), await store.removeExpired()]).toEqual([1051, 0]);

    expect(await store.lookUp(placeOf('expired', 1))).toBeUndefined();
    await refusal(() => store.record(newRecord('expired', 1, [5])), 'wrong-key', /for good/);
    expect(await store.lookUp(placeOf('extended', 1))).toEqual(Uint8Array.of(2));
    expect(await store.lookUp(placeOf('endless', 1))).toEqual(Uint8Array.of(4));
  });
});
