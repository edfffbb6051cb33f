import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openFile } from '../../dist/sqlite/file.js';
import { refusal } from '../api/support/checks.js';
import { temporaryFolders } from '../docs/exec.js';
import { open } from './support/databases.js';
import { entry } from './support/stores.js';
import { watchWorkers } from './support/threads.js';

const newFolder = temporaryFolders();
const newPath = () => join(newFolder(), 'spent.db');

async function makeNewer(path) {
  await (await open({ path })).close();
  new Database(path).exec('PRAGMA user_version = 2').close();
}

test.each([
  ['a newer schema', 'unsupported-version', makeNewer],
  [
    "another program's database",
    'wrong-kind',
    (path) => new Database(path).exec('CREATE TABLE t (a)').close(),
  ],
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
    const db = await openFile({ path: newPath(), timeoutMs: 5000 }, { mustExist: false });
    const values = ['journal_mode', 'synchronous'].map((name) => db.pragma(name, { simple: true }));
    db.close();
    return values;
  };
  expect(await settings()).toEqual(['wal', EXTRA]);

  // Where it cannot switch, SQLite reports no error and answers with the mode that it keeps.
  const { pragma } = Database.prototype;
  const spy = vi.spyOn(Database.prototype, 'pragma').mockImplementation(function (text, options) {
    return pragma.call(this, text.replace(' = WAL', ''), options);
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
  await refusal(() => store.claim(entry('a', 1)), 'unavailable');
});
