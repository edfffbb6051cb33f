// Who can read an issuer's folder after a change, and what a signal leaves in it.

import { once } from 'node:events';
import { chmodSync, chownSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { shellIn } from './support.js';

const newFolder = temporaryFolders();
const NOW = '--start-in 0 --overlap 0';

function folderShell() {
  const shell = shellIn(newFolder());
  const strictly = (line) => JSON.parse(shell.bash(`umask 077; pqveil ${line} --json`).stdout);
  const rotate = () => `keys/${strictly(`rotate keys ${NOW}`).keys[0].keyId}.key`;
  function access(name) {
    const { uid, gid, mode } = statSync(shell.path(name));
    return [uid, gid, mode & 0o777];
  }
  return { ...shell, strictly, rotate, access };
}

test('the umask hides no schedule, and only a deliberate group gets the next secret', () => {
  const { strictly, rotate, access, path } = folderShell();
  const modeOf = (name) => access(name)[2];
  const first = rotate();
  expect(['keys', 'keys/schedule.json', first].map(modeOf)).toEqual([0o755, 0o644, 0o600]);
  chmodSync(path(first), 0o640);
  const second = rotate();
  expect(modeOf(second)).toBe(0o640);
  chmodSync(path(second), 0o666);
  expect(modeOf(rotate())).toBe(0o600);
  expect(strictly('prune keys').deleted).toHaveLength(2);
  expect(modeOf('keys/schedule.json')).toBe(0o644);
});

test("the umask does not hide a verifier's record of its store from other verifiers", async () => {
  const { rotate, serve, access, write } = folderShell();
  const record = rotate().replace(/(\w+)\.key$/, 'verifier/$1.store');
  write('umask.cjs', "if (require('node:worker_threads').isMainThread) process.umask(0o077);");
  const line = 'verifier --keys keys --issuer-name a.example --origin-name b.example --workers 1';
  await serve(line, { NODE_OPTIONS: '--require ./umask.cjs' });
  expect([access('keys/verifier')[2], access(record)[2]]).toEqual([0o755, 0o644]);
});

test.each([
  ['an empty file', 'touch "$KEY"'],
  ['another key', 'pqveil keygen issuer --out other && mv other.key "$KEY"'],
  ['a folder', 'mkdir "$KEY"'],
  ['a pipe', 'mkfifo "$KEY"'],
  ['a link to another file', 'ln -s schedule.json "$KEY"'],
])("the owner of %s in the last key's place gets no secret", async (_, make) => {
  const { bash, json, rotate, path, read } = folderShell();
  const last = rotate();
  expect(bash(`KEY=${last}; rm "$KEY" && ${make}`).status).toBe(0);
  const state = () => [readdirSync(path('keys')), read('keys/schedule.json')];
  const before = state();
  expect(await json(`rotate keys ${NOW}`)).toMatchObject({ status: 3, code: 'wrong-key' });
  expect(state()).toEqual(before);
  rmSync(path(last), { recursive: true });
  expect((await json(`rotate keys ${NOW}`)).status).toBe(0);
});

describe.runIf(process.getuid() === 0)('as root', () => {
  test("files go to the folder's owner, and then to the last key's", () => {
    const { strictly, rotate, access, path } = folderShell();
    mkdirSync(path('keys'));
    chownSync(path('keys'), 1001, 1002);
    const first = rotate();
    expect(access(first)).toEqual([1001, 1002, 0o600]);
    chownSync(path(first), 1003, 1004);
    expect(access(rotate())).toEqual([1003, 1004, 0o600]);
    expect(strictly('prune keys').deleted).toHaveLength(1);
    expect(access('keys/schedule.json')).toEqual([1001, 1002, 0o644]);
  });

  test("a user who cannot give the secret to the issuer's user changes nothing", async () => {
    const { json, rotate, path, read, write } = folderShell();
    chownSync(path(rotate()), 1001, 1001);
    for (const name of ['.', 'keys']) chmodSync(path(name), 0o777);
    // Only for the change of owner, since that user may be unable to read the package.
    write(
      'user.cjs',
      `const fs = require('node:fs');
      const { fchownSync } = fs;
      fs.fchownSync = (...args) => {
        process.seteuid(1002);
        try { fchownSync(...args); } finally { process.seteuid(0); }
      };`,
    );
    const state = () => [readdirSync(path('keys')), read('keys/schedule.json')];
    const before = state();
    expect(await json(`rotate keys ${NOW}`, { env: { NODE_OPTIONS: '--require ./user.cjs' } })).toMatchObject(
      {
        status: 3,
        message: expect.stringContaining('must belong to user 1001'),
      },
    );
    expect(state()).toEqual(before);
  });
});

test.each([
  ['SIGINT', `rotate keys ${NOW}`, 'writeFileSync'],
  ['SIGTERM', `rotate keys ${NOW}`, 'renameSync'],
  ['SIGHUP', 'prune keys', 'writeFileSync'],
  ['SIGINT', 'keygen signing --out keys/a', 'fsyncSync'],
])('%s during "%s" leaves no lock and no scratch file', async (signal, line, call) => {
  const { start, json, rotate, path, write } = folderShell();
  rotate();
  write(
    'signal.cjs',
    `const fs = require('node:fs');
    const original = fs.${call};
    fs.${call} = (...args) => {
      original(...args);
      fs.${call} = original;
      require('node:module').syncBuiltinESMExports();
      process.kill(process.pid, '${signal}');
    };`,
  );
  const [, ended] = await once(start(line, { NODE_OPTIONS: '--require ./signal.cjs' }), 'exit');
  expect(ended).toBe(signal);
  expect(readdirSync(path('keys')).filter((name) => /\.(lock|tmp)$/.test(name))).toEqual([]);
  expect((await json(`rotate keys ${NOW}`)).status).toBe(0);
});
