// An issuer's quota and an OPRF's rate limit, in both stores.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { IssuerKey } from 'pqveil/blind';
import { createOprfHandler, fetchOprf, OprfKey } from 'pqveil/oprf';
import { createIssuer, privacyPassKey } from 'pqveil/privacy-pass';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { requestTokens } from '../../dist/privacy-pass/issuance.js';
import { refusal } from '../support/checks.js';
import { open, useDatabases } from './support/databases.js';
import { sql } from './support/postgres.js';

const { sqlite, postgres } = useDatabases();
const key = await IssuerKey.generate();
const publicKey = privacyPassKey(key.publicKey);
const blinded = Array.from({ length: 4 }, () => publicKey.request({ message: 'a' }).request);

const setClock = (time) => vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) });
afterEach(() => vi.useRealTimers());

/** Each letter is a request's id. Gives those that are granted, or the error's code. */
function drawing(store, options) {
  const quota = store.quota({ limit: 3, per: 'day', account: (request) => request, ...options });
  return (letters, request = 'alice') =>
    quota({ request, requestIds: [...letters] }).then(
      (ids) => ids.join(''),
      ({ code }) => code,
    );
}

/** Gives the verdict on a `cost` under a key. */
function charging(store, options) {
  const allow = store.rateLimit({ limit: 5, per: 'minute', ...options });
  return (cost, keyId = 'a') => allow({ cost, keyId });
}

const contents = {
  SQLite: ({ path }) => readFileSync(path).toString('hex'),
  PostgreSQL: async ({ connectionString }) =>
    JSON.stringify(await sql(connectionString, 'SELECT records::text FROM pqveil_records AS records')),
};

describe.each([sqlite, postgres])('$name', ({ name, newPlace }) => {
  test("retries are free, also after a period's end and a restart", async () => {
    setClock('2090-01-31T23:00Z');
    const place = await newPlace();
    const store = await open(place);
    const draw = drawing(store);
    expect([await draw('aab'), await draw('bcde'), await draw('da'), await draw('d')]).toEqual([
      'ab',
      'bc',
      'a',
      'rate-limited',
    ]);
    expect(await draw('wxyz', 'bob')).toBe('wxy');
    expect(await drawing(store, { name: 'other' })('wxyz')).toBe('wxy');
    expect(await drawing(store, { limit: async (account) => account.length })('stu')).toBe('st');
    expect(await drawing(store, { limit: 0 })('ua')).toBe('a');
    await store.close();
    expect(await contents[name](place)).not.toContain(Buffer.from('alice').toString('hex'));

    const restarted = drawing(await open(place));
    expect(await restarted('d')).toBe('rate-limited');
    setClock('2090-02-01T00:00Z');
    expect(await restarted('defgabc')).toBe('defabc');
    // A server whose clock is behind.
    setClock('2090-01-31T23:59Z');
    expect(await restarted('dg')).toBe('d');
    setClock('2090-02-28T23:59Z');
    expect(await restarted('hijka')).toBe('hija');
  });

  test('an issuer gives what is left, and then says when the period ends', async () => {
    setClock('2090-01-31T23:00Z');
    const account = ({ headers }) => headers.get('x-user');
    const authorize = (await open(await newPlace())).quota({ limit: 2, per: 'month', account });
    const issuer = createIssuer({ keys: [{ key }], authorize });
    const fetch = vi.fn((url, init) => issuer(new Request(url, init)));
    const ask = (indexes, headers = { 'x-user': 'alice' }) =>
      requestTokens(
        'https://issuer.example/token-request',
        publicKey,
        indexes.map((index) => blinded[index]),
        { fetch, headers },
      );
    const [first, second, third] = await ask([0, 1, 2]);
    expect([first.length, third]).toEqual([publicKey.sizes.response, undefined]);
    expect(await ask([3, 1, 2, 0])).toEqual([undefined, second, undefined, first]);
    await refusal(() => ask([2]), 'rate-limited', /until 2090-02-01T00:00/);
    await refusal(() => ask([0], {}), 'forbidden');
    const responses = fetch.mock.settledResults.map(({ value }) => value);
    expect(responses.map(({ status }) => status)).toEqual([206, 206, 429, 403]);
    expect(responses[2].headers.get('retry-after')).toBe('3600');
  });

  test('two processes together give out exactly the limit', async () => {
    const [place, now, limit] = [await newPlace(), Date.UTC(2090, 0), 31];
    const child = fork(new URL('support/quota-process.js', import.meta.url), [JSON.stringify(place)], {
      execArgv: ['--no-warnings'],
    });
    onTestFinished(() => child.kill());
    const [store] = await Promise.all([open(place, { timeoutMs: 60_000 }), once(child, 'message')]);
    setClock(now);
    const batchesOf = (who) => Array.from({ length: 12 }, (_, index) => [`${who}${index}`, `both${index}`]);
    const quota = store.quota({ limit, per: 'day', account: () => 'alice' });
    child.send({ now, limit, batches: batchesOf('child') });
    const [[theirs], ...ours] = await Promise.all([
      once(child, 'message'),
      ...batchesOf('parent').map((requestIds) => quota({ requestIds }).catch(() => [])),
    ]);
    expect(new Set([...theirs, ...ours.flat()]).size).toBe(limit);
  });

  test('a rate limit charges a request whole, and its period outlasts refusals, midnight and a restart', async () => {
    setClock('2090-01-31T23:59:30Z');
    const place = await newPlace();
    const store = await open(place);
    const charge = charging(store);
    expect([await charge(3), await charge(3), await charge(6)]).toEqual([true, { retryAfter: 60 }, false]);
    expect([await charge(5, 'b'), await charging(store, { name: 'other' })(5)]).toEqual([true, true]);
    await store.close();

    const restarted = charging(await open(place));
    setClock('2090-02-01T00:00:10Z');
    expect([await restarted(3), await restarted(2)]).toEqual([{ retryAfter: 20 }, true]);
    // A server whose clock is behind.
    setClock('2090-01-31T23:59:59Z');
    expect(await restarted(1)).toEqual({ retryAfter: 31 });
    setClock('2090-02-01T00:00:30Z');
    expect([await restarted(5), await restarted(1)]).toEqual([true, { retryAfter: 60 }]);
  });

  test('two servers together allow exactly the rate limit, whose counts are swept', async () => {
    const [place, now] = [await newPlace(), Date.now()];
    const stores = [await open(place, { timeoutMs: 60_000 }), await open(place, { timeoutMs: 60_000 })];
    setClock(now - 3 * 86_400_000);
    const verdicts = await Promise.all(Array.from({ length: 12 }, (_, at) => charging(stores[at % 2])(1)));
    expect(verdicts.filter((verdict) => verdict === true)).toHaveLength(5);
    setClock(now);
    expect(await stores[0].removeExpired()).toBe(1);
  });

  test('old periods are swept, and a server whose clock is still in one gives nothing', async () => {
    const onError = vi.fn();
    const store = await open(await newPlace(), { onError });
    const draw = drawing(store);
    const now = Date.now();
    const longAgo = now - 70 * 86_400_000;
    for (const time of [longAgo, now - 2 * 86_400_000]) {
      setClock(time);
      await draw(time === longAgo ? 'ab' : 'c');
    }
    setClock(now);
    // Both days' counts, and the notes of the older day.
    expect(await store.removeExpired()).toBe(4);
    expect(await drawing(store, { limit: 0 })('abc')).toBe('c');
    setClock(longAgo);
    expect(await draw('d')).toBe('busy');
    expect(onError.mock.calls).toMatchObject([[{ message: expect.stringContaining('clock') }]]);
  });
});

test('a locked database gives busy, and takes nothing from the quota', async () => {
  const [place, onError] = [await sqlite.newPlace(), vi.fn()];
  const store = await open(place);
  const hasty = await open(place, { timeoutMs: 50, onError });
  const unlock = await sqlite.lock(place);
  expect(await drawing(hasty)('abc')).toBe('busy');
  unlock();
  expect(onError).toHaveBeenCalledOnce();
  expect(await drawing(store)('def')).toBe('def');
});

test("an OPRF's client is told of no account, a locked database and a spent limit", async () => {
  const place = await sqlite.newPlace();
  const [store, hasty] = [await open(place), await open(place, { timeoutMs: 50, onError() {} })];
  const oprfKey = await OprfKey.generate();
  function guess(user, from = store) {
    const allow = from.rateLimit({ limit: 1, per: 'hour', account: ({ headers }) => headers.get('x-user') });
    const handler = createOprfHandler({ key: oprfKey, allow, maxSessions: 0 });
    const fetch = (url, init) => handler(new Request(url, init));
    return fetchOprf({ url: 'https://example.org/oprf', inputs: ['a'], headers: { 'x-user': user }, fetch });
  }

  await refusal(() => guess(''), 'forbidden');
  const unlock = await sqlite.lock(place);
  await refusal(() => guess('alice', hasty), 'busy');
  unlock();
  expect(await guess('alice')).toHaveLength(1);
  await expect(guess('alice')).rejects.toMatchObject({
    code: 'rate-limited',
    retryAfter: expect.closeTo(3600, -3),
  });
});

test('bad options and bad results of hooks are refused', async () => {
  const store = await open(await sqlite.newPlace());
  const bad = [
    { limit: -1 },
    { limit: '5' },
    { per: 'year' },
    { account: 'a' },
    { name: 1 },
    { secret: 'short' },
  ];
  for (const options of bad) await refusal(() => drawing(store, options), 'invalid-argument');
  for (const options of [...bad, { per: 'week' }])
    await refusal(() => charging(store, options), 'invalid-argument');
  await refusal(() => charging(store, { tokens: 1 }), 'unknown-option');
  for (const cost of [undefined, 0, -1, '1']) await refusal(() => charging(store)(cost), 'invalid-argument');
  await refusal(() => drawing(store, { tokens: 1 }), 'unknown-option');
  expect(await drawing(store, { limit: () => undefined })('a')).toBe('invalid-argument');
  const draw = drawing(store);
  expect([await draw('a', { id: 1 }), await draw('a', ''), await draw('a', null)]).toEqual([
    'invalid-argument',
    '',
    '',
  ]);
});
