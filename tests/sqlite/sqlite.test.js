import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openFile } from '../../dist/sqlite/file.js';
import { Database, open } from '../stores/support/databases.js';
import { entry } from '../stores/support/stores.js';
import { watchWorkers } from '../stores/support/threads.js';
import { refusal } from '../support/checks.js';
import { temporaryFolders } from '../support/exec.js';

const newFolder = temporaryFolders();
const newPath = () => join(newFolder(), 'spent.db');

function execIn(path, sql) {
  const db = new Database(path);
  db.exec(sql);
  db.close();
}

async function makeNewer(path) {
  await (await open({ path })).close();
  execIn(path, 'PRAGMA user_version = 3');
}

test.each([
  ['a newer schema', 'unsupported-version', makeNewer],
  ["another program's database", 'wrong-kind', (path) => execIn(path, 'CREATE TABLE t (a)')],
  ['a text file', 'wrong-kind', (path) => writeFileSync(path, 'notes\n')],
  ['a file of one byte', 'wrong-kind', (path) => writeFileSync(path, '\n')],
])('%s is refused and left untouched', async (_, code, make) => {
  const path = newPath();
  await make(path);
  const before = readFileSync(path);
  expect(await refusal(() => SqliteSpentTokens.open({ path }), code)).toContain(path);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(['spent.db']);
});

test('a path that can hold no database is refused', async () => {
  await refusal(() => SqliteSpentTokens.open({ path: ':memory:' }), 'invalid-argument', /restart/);
  await refusal(() => SqliteSpentTokens.open({ path: join(newPath(), 'deeper') }), 'unavailable', /deeper/);
});

test('commits are set to be durable, whether or not SQLite switches to WAL', async () => {
  const EXTRA = 3;
  const settings = async () => {
    const { db } = await openFile({ path: newPath(), timeoutMs: 5000 });
    const values = ['journal_mode', 'synchronous'].map((name) => db.prepare(`PRAGMA ${name}`).get()[name]);
    db.close();
    return values;
  };
  expect(await settings()).toEqual(['wal', EXTRA]);

  // Where it cannot switch, SQLite reports no error and answers with the mode that it keeps.
  const { exec } = Database.prototype;
  const spy = vi.spyOn(Database.prototype, 'exec').mockImplementation(function (text) {
    return exec.call(this, text.replace(' = WAL', ''));
  });
  onTestFinished(() => spy.mockRestore());
  expect(await settings()).toEqual(['delete', EXTRA]);
});

test('a thread that dies is replaced, but does not start a lost file afresh', async () => {
  const [workers, path] = [watchWorkers(), newPath()];
  const store = await open({ path });
  expect(await store.claim(entry('a', 1))).toBe(true);
  await workers[0].terminate();
  expect(await store.claim(entry('a', 1))).toBe(false);
  await workers[1].terminate();
  rmSync(path);
  await refusal(() => store.claim(entry('a', 1)), 'wrong-store');
  await open({ path });
  await refusal(() => store.claim(entry('a', 1)), 'wrong-store');
});

test('a claim that was committed as its time ran out is taken out again, and no other is', async () => {
  const path = newPath();
  const store = await open({ path }, { timeoutMs: 60_000 });
  const [spent, fresh] = [entry('a', 1), entry('a', 2)];
  await store.claim(spent);
  // The caller's timer fires, while by the thread's clock there is time left.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const claims = Promise.allSettled([store.claim(fresh), store.claim(spent)]);
  vi.advanceTimersByTime(60_000);
  vi.useRealTimers();
  expect((await claims).map(({ reason }) => reason.code)).toEqual(['unavailable', 'unavailable']);
  await store.close();
  const reopened = await open({ path });
  expect([await reopened.claim(fresh), await reopened.claim(spent)]).toEqual([true, false]);
});

test.each(['by itself', 'with the retry', 'at close()'])(
  'a late claim whose removal met a lock is taken out %s',
  async (when) => {
    const [workers, path] = [watchWorkers(), newPath()];
    const store = await open({ path }, { timeoutMs: 2000 });
    const other = new Database(path);
    onTestFinished(() => other.close());
    const rows = () => other.prepare('SELECT count(*) AS rows FROM spent').get().rows;
    // The lock is taken between the late commit and the write that undoes it.
    workers[0].prependOnceListener('message', () => other.exec('BEGIN IMMEDIATE'));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const late = store.claim(entry('a', 1)).catch(({ code }) => code);
    vi.advanceTimersByTime(2000);
    vi.useRealTimers();
    expect(await late).toBe('unavailable');
    for (const _ of ['the commit', 'the failed removal']) await once(workers[0], 'message');
    await setImmediate();
    expect(rows()).toBe(1);
    other.exec('ROLLBACK');

    if (when === 'by itself') await expect.poll(rows, { timeout: 30_000 }).toBe(0);
    if (when === 'with the retry') expect(await store.claim(entry('a', 1))).toBe(true);
    await store.close();
    expect(rows()).toBe(when === 'with the retry' ? 1 : 0);
  },
);
