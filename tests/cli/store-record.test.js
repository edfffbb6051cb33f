// The verifier binds each key to its store of spent tokens.

import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../stores/support/postgres.js';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const newFolder = temporaryFolders();
const VERIFIER = 'verifier --keys keys --issuer-name issuer.example --origin-name site.example --workers 1';
const DATABASE = 'keys/verifier/spent-tokens.sqlite';

async function keyedShell() {
  const shell = shellIn(newFolder());
  await shell.json('rotate keys');
  return {
    ...shell,
    records: () => readdirSync(shell.path('keys/verifier')).filter((name) => name.endsWith('.store')),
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
  for (const name of records()) rmSync(path(`keys/verifier/${name}`));
  await startAndStop();
});

test('a key that comes in while the verifier runs is recorded before it is used', async () => {
  const { json, serve, read, records } = await keyedShell();
  const { url } = await serve(VERIFIER);
  const challenge = async () => (await fetch(url)).headers.get('www-authenticate');
  const [before, id] = [await challenge(), read(`keys/verifier/${records()[0]}`)];
  const { keys } = await json('rotate keys --start-in 0 --overlap 0');
  await expect.poll(challenge, { timeout: 30_000 }).not.toBe(before);
  expect(read(`keys/verifier/${keys[0].keyId}.store`)).toBe(id);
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
  const record = `keys/verifier/${records()[0]}`;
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

test('a database beside the schedule is used there, and after it has moved to the subfolder', async () => {
  const { path, startAndStop } = await keyedShell();
  await startAndStop('--sqlite keys/spent-tokens.sqlite');
  await startAndStop();
  expect(existsSync(path(DATABASE))).toBe(false);
  renameSync(path('keys/spent-tokens.sqlite'), path(DATABASE));
  await startAndStop();
});

test('a verifier writes nothing beside the keys but its own folder', async () => {
  const { path, serve } = await keyedShell();
  const before = readdirSync(path('keys'));
  await serve(VERIFIER);
  expect(readdirSync(path('keys')).sort()).toEqual([...before, 'verifier'].sort());
});

test("an issuer and a verifier need no right to each other's folders", async () => {
  const { bash, json, path, records, write } = await keyedShell();
  // Root heeds the modes of files once it has given up the right not to.
  const limited = process.getuid() === 0 ? 'setpriv --bounding-set -dac_override' : '';
  const pqveil = (line) => bash(`${limited} "$0" "$BIN" ${line}`);
  write('stop.cjs', 'process.stdout.write = () => process.exit(0);');
  const verify = (flags = '') =>
    bash(`${limited} "$0" --require ./stop.cjs "$BIN" serve ${VERIFIER} --port 0 ${flags}`);
  const setModes = (issuer, verifier) => {
    chmodSync(path('keys'), issuer);
    if (verifier) chmodSync(path('keys/verifier'), verifier);
  };
  onTestFinished(() => setModes(0o755, 0o755));

  setModes(0o555);
  expect(verify().stderr).toMatch(/keys.verifier: permission denied. Make that folder.*in keys itself.$/m);
  expect(verify('--sqlite other').stderr).toMatch(/Or pass --store-id [\da-f-]{36}/);
  setModes(0o755);
  mkdirSync(path('keys/verifier'));
  setModes(0o555);
  expect([verify().status, records().length]).toEqual([0, 1]);

  setModes(0o755, 0o555);
  await json('rotate keys --start-in 0 --overlap 0');
  expect(pqveil('prune keys')).toMatchObject({ status: 0, stdout: expect.stringContaining('Deleted') });
});
