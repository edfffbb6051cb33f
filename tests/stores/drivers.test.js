// Which SQLite a runtime gets, in projects that hold the built package and little else.

import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { setUpNode24 } from '../../scripts/setup/node.js';
import { temporaryFolders } from '../support/exec.js';

const newFolder = temporaryFolders();
const node24 = await setUpNode24();

/** `versions` replaces parts of `process.versions` in every thread, so that any Node can play an older one. */
function project(node, versions = {}) {
  const cwd = newFolder();
  for (const name of ['package.json', 'dist'])
    cpSync(join(root, name), join(cwd, 'node_modules/pqveil', name), { recursive: true });
  const preload = join(cwd, 'versions.cjs');
  writeFileSync(
    preload,
    `Object.defineProperty(process, 'versions', { value: { ...process.versions, ...${JSON.stringify(versions)} } })`,
  );
  const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
  async function run(use, path = 'spent.db') {
    const code = `require('pqveil/sqlite').SqliteSpentTokens.open({ path: ${JSON.stringify(path)}, timeoutMs: 60000 })
      .then(${use}, ({ code, message }) => ({ code, message })).then((result) => console.log(JSON.stringify(result)))`;
    const { stdout, stderr } = await promisify(execFile)(node, ['--eval', code], { cwd, env });
    expect(stderr).toBe('');
    return JSON.parse(stdout);
  }
  return { driver: join(cwd, 'node_modules/better-sqlite3'), run };
}

const CLAIM_ALL = `async (store) => {
  const won = [];
  for (let n = 0; n < 250; n++)
    if (await store.claim({ keyId: 'ab'.repeat(32), nonce: new Uint8Array(32).fill(n) })) won.push(n);
  return { id: store.id, won };
}`;

test("Node 24 needs no driver, and shares a file with better-sqlite3's processes", async () => {
  const [builtIn, older] = [project(node24), project(process.execPath, { sqlite: '3.51.2' })];
  symlinkSync(join(root, 'node_modules/better-sqlite3'), older.driver, 'junction');
  const path = join(newFolder(), 'spent.db');
  const results = await Promise.all([builtIn, older, builtIn, older].map(({ run }) => run(CLAIM_ALL, path)));
  expect(new Set(results.map(({ id }) => id)).size).toBe(1);
  expect(results.flatMap(({ won }) => won).sort((a, b) => a - b)).toEqual([...Array(250).keys()]);
});

test('a Node whose own SQLite can lose commits asks for the driver that needs no install script', async () => {
  expect(await project(node24, { sqlite: '3.51.2' }).run(CLAIM_ALL)).toEqual({
    code: 'missing-driver',
    message: expect.stringContaining('npm install better-sqlite3@13.'),
  });
});

test('better-sqlite3 13 is not loaded by a Node that it would crash', async () => {
  const { driver, run } = project(process.execPath, { sqlite: '0', napi: '9' });
  mkdirSync(driver);
  writeFileSync(join(driver, 'package.json'), '{ "version": "13.0.0" }');
  writeFileSync(join(driver, 'index.js'), "process.kill(process.pid, 'SIGKILL')");
  expect(await run(CLAIM_ALL)).toEqual({
    code: 'missing-driver',
    message: expect.stringMatching(/13\.0\.0 does not run .* npm install better-sqlite3@12/),
  });
});
