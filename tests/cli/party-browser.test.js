// Two parties run by the command, and a browser that loses its share.

import { cpSync } from 'node:fs';
import { readApproval } from 'pqveil/threshold';
import { afterAll, expect, test } from 'vitest';
import { temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';
import { expectFailure } from '../threshold/node/support/checks.js';
import { killAll, spawnProgram } from '../threshold/node/support/processes.js';
import { freePorts, shellIn } from './support.js';

const { json, launch, path, read, write } = shellIn(temporaryFolders()(), requireNode24());
afterAll(killAll);

test("only the hook's approveRebuild gives a browser a new share, with or without an approval", async () => {
  const port = await freePorts();
  const parties = `--party 127.0.0.1:${port} --party 127.0.0.1:${port + 1} --party browser`;
  const urlOf = (index) => `http://127.0.0.1:${port + 2 + index}`;
  write(
    'hook.mjs',
    `export default () => true;
    export const approveRebuild = ({ credential }) => credential.endsWith('code');`,
  );
  for (const index of [0, 1])
    await json(`party create ${index} --index ${index} --clients ${urlOf(index)} ${parties}`);
  for (const index of [0, 1])
    cpSync(path(`${index}/party-${index}.crt`), path(`${1 - index}/party-${index}.crt`));
  await Promise.all([0, 1].map((index) => launch(`party serve ${index} --hook hook.mjs --timeout 120`)));
  const browser = spawnProgram();
  function play(profile, proof, options) {
    const servers = [0, 1].map((index) => ({ url: urlOf(index), credential: `${index} ${proof}` }));
    return browser.call('play', { index: 2, path: path(profile), servers, timeoutMs: 120_000, ...options });
  }
  const { keyId } = await play('first', 'login', { request: { operation: 'setup' } });
  expect(await play('second', 'code')).toEqual({ keyId, epoch: 2 });

  expect(await json(`party approve 0 --rebuild 2 --fingerprint ${'0'.repeat(64)}`)).toMatchObject({
    code: 'wrong-membership',
    message: expect.stringContaining('approveRebuild'),
  });
  for (const index of [0, 1])
    await json(`party approve ${index} --rebuild 2 --fingerprint browser --trust-survivors`);
  const approval = read('0/approval.txt');
  const approved = { change: readApproval(approval), approval };
  await expectFailure(play('third', 'login', approved), 'forbidden', undefined, /approveRebuild/);
  expect(await play('third', 'code', approved)).toEqual({ keyId, epoch: 3 });
});
