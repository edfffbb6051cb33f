// The verifier binds each key to its store of spent tokens.

import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../stores/support/postgres.js';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const newFolder = temporaryFolders();
const VERIFIER = 'verifier --keys keys --issuer-name issuer.example --origin-name site.example --workers 1';
const DATABASE = 'keys/spent-tokens.sqlite';

async function keyedShell() {
  const shell = shellIn(newFolder());
  await shell.json('rotate keys');
  return {
    ...shell,
    records: () => readdirSync(shell.path('keys')).filter((name) => name.endsWith('.store')),
    startAndStop: async (flags = '') =>
      expect(await (await shell.serve(`${VERIFIER} ${flags}`)).stop()).toBe(0),
    refused: (flags = '', why = /does not hold the store.*--start-in 0 --overlap 0/) =>
      expect(shell.serve(`${VERIFIER} ${flags}`)).rejects.toThrow(why),
  };
}

test('a lost store is refused until it is back, or its keys have ended', async () => {
  const { json, path, records, startAndStop, refused } = await keyedShell();
  await startAndStop();
  renameSync(path(DATABASE), path('moved'));
  await refused();
  expect(existsSync(path(DATABASE))).toBe(false);
  await startAndStop('--sqlite moved');

  await json('rotate keys --start-in 0');
  await refused();
  const { keys } = await json('rotate keys --start-in 0 --overlap 0');
  await startAndStop();
  await refused('--sqlite moved');
  await json('prune keys');
  expect(records()).toEqual([`${keys[0].keyId}.store`]);
});

test('another kind of store is refused, until the records are deleted', async () => {
  const [{ path, records, startAndStop, refused }, postgres] = await Promise.all([
    keyedShell(),
    startPostgres(),
  ]);
  onTestFinished(postgres.remove);
  const flag = `--postgres ${await postgres.newDatabase()}`;
  await startAndStop(flag);
  await refused();
  await refused(`--postgres ${await postgres.newDatabase()}`);
  await startAndStop(flag);
  for (const name of records()) rmSync(path(`keys/${name}`));
  await startAndStop();
});

test('a key that comes in while the verifier runs is recorded before it is used', async () => {
  const { json, serve, read, records } = await keyedShell();
  const { url } = await serve(VERIFIER);
  const challenge = async () => (await fetch(url)).headers.get('www-authenticate');
  const [before, id] = [await challenge(), read(`keys/${records()[0]}`)];
  const { keys } = await json('rotate keys --start-in 0 --overlap 0');
  await expect.poll(challenge, { timeout: 30_000 }).not.toBe(before);
  expect(read(`keys/${keys[0].keyId}.store`)).toBe(id);
});

test('of verifiers that start together with different stores, one runs', async () => {
  const { serve } = await keyedShell();
  const results = await Promise.allSettled(
    ['a', 'b', 'c'].map((name) => serve(`${VERIFIER} --sqlite ${name}`)),
  );
  expect(
    results.map(({ reason }) => (reason ? /does not hold/.test(reason.message) : 'runs')).sort(),
  ).toEqual(['runs', true, true]);
});

test('--store-id stands in for the records, and cannot overrule them', async () => {
  const { path, read, write, records, startAndStop, refused } = await keyedShell();
  await startAndStop();
  const record = `keys/${records()[0]}`;
  const flag = `--store-id ${read(record).trim()}`;
  rmSync(path(record));
  await startAndStop(flag);
  expect(records()).toEqual([]);
  await refused(`${flag} --sqlite other`);
  await refused('--store-id 7', /must be a UUID/);
  write(record, crypto.randomUUID());
  await refused(flag);
  write(record, '');
  await refused('', /must hold the id/);
});
