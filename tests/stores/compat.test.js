import { createHash, createHmac } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { refusal } from '../support/checks.js';
import { open, useDatabases } from './support/databases.js';
import { postgresDump, QUOTA, RECORD, SPENT, sqliteFile } from './support/fixtures.js';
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
  { name: 'SQLite', restore: restoreSqlite, storedId: '8938fc70-dc55-4010-9c7d-c0860453da0f' },
  { name: 'PostgreSQL', restore: restorePostgres, storedId: '764c42b2-0f13-44df-8456-a5cdda19c7c1' },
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

  test('one of v1 gains one id and one table of records, however many servers open it at once', async () => {
    const place = await restore('v1');
    await refusal(() => open(place, { id: storedId }), 'wrong-store');
    const [{ id }, ...others] = await Promise.all([open(place), open(place), open(place)]);
    expect([...others, await open(place, { id })].map((store) => store.id)).toEqual([id, id, id]);
    const answers = await Promise.all(others.map((store) => store.record(RECORD)));
    expect(answers.map(({ isNew }) => isNew).sort()).toEqual([false, true]);
    expect((await open(await restore('v1'))).id).not.toBe(id);
  });

  test('one of v2 keeps its id, its records and its quotas', async () => {
    const store = await open(await restore('v2'));
    expect(store.id).toBe(storedId);
    expect(await store.lookUp({ space: RECORD.space, key: RECORD.key })).toEqual(RECORD.value);
    vi.useFakeTimers({ toFake: ['Date'], now: QUOTA.time });
    onTestFinished(() => vi.useRealTimers());
    expect(await store.quota(QUOTA.options)({ requestIds: ['c', 'd', 'a'] })).toEqual(['c', 'a']);
  });

  test("a rate limit's count is read as the page of formats has it", async () => {
    const store = await open(await restore('v2'));
    const { name, secret } = QUOTA.options;
    const spell = (...parts) => JSON.stringify(['pqveil-quota-1', ...parts]);
    const hmac = (key, text) => createHmac('sha256', key).update(text).digest();
    await store.record({
      space: createHash('sha256').update(spell('rates', 'day:2090-01-01T00')).digest('hex'),
      key: hmac(hmac(storedId, secret), spell(name, 'hour', 'alice', 'rate')),
      value: Buffer.from([3, QUOTA.time + 7000].map((n) => n.toString(16).padStart(16, '0')).join(''), 'hex'),
      expiresAt: new Date('2090-01-03'),
    });
    vi.useFakeTimers({ toFake: ['Date'], now: QUOTA.time });
    onTestFinished(() => vi.useRealTimers());
    const allow = store.rateLimit({ ...QUOTA.options, per: 'hour' });
    expect(await allow({ cost: 1 })).toEqual({ retryAfter: 7 });
  });
});

test("a role that does not own PostgreSQL's tables of v1 is told who can upgrade them, and needs no new grant", async () => {
  const place = await restorePostgres('v1');
  await sql(
    place.connectionString,
    'CREATE ROLE origin LOGIN; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO origin',
  );
  const limited = { connectionString: place.connectionString.replace('test@', 'origin@') };
  await refusal(() => open(limited), 'unavailable', /Connect once as their owner/);
  await open(place);
  const store = await open(limited);
  expect(await store.claim(SPENT.endless)).toBe(false);
  expect((await store.record(RECORD)).isNew).toBe(true);
  expect(await store.quota(QUOTA.options)({ requestIds: ['a'] })).toEqual(['a']);
});
