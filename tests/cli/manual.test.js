// The shell examples of docs/cli.md and docs/gateway.md run in order, in one folder.

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/paths.js';
import { followGuide, PARTIES_GUIDE } from '../docs/guide.js';
import { exec, temporaryFolders } from '../support/exec.js';
import { requireNode24 } from '../support/programs.js';
import { BIN, ENV, freePorts, isListening, shellIn } from './support.js';

const cwd = temporaryFolders()();
const [manual, parties] = readFileSync(join(root, 'docs/cli.md'), 'utf8').split('## Threshold parties');
const scriptOf = (text) => [...text.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block).join('');
/** Servers are started apart, each on a free port. */
const SERVER = /^pqveil serve (.*) &$/gm;

function bash(script, node = process.execPath) {
  writeFileSync(join(cwd, 'pqveil'), `#!/bin/sh\nexec "${node}" "${BIN}" "$@"\n`, { mode: 0o755 });
  const env = { ...ENV, PATH: cwd + delimiter + ENV.PATH };
  return exec('bash', ['-eo', 'pipefail', '-c', script], { cwd, env });
}

test("the manual's examples run", async () => {
  const script = scriptOf(manual);
  const printed = await bash(script.replace(SERVER, ''));
  expect(printed.match(/^valid$/gm)).toHaveLength(3);

  const servers = await Promise.all([...script.matchAll(SERVER)].map(([, line]) => shellIn(cwd).serve(line)));
  expect(await Promise.all(servers.map(({ stop }) => stop()))).toEqual([0, 0]);
});

test("the gateway's examples run", async () => {
  const script = scriptOf(readFileSync(join(root, 'docs/gateway.md'), 'utf8'));
  await bash(`mkdir site; cd site\n${script.replace(SERVER, '')}`);
  const { serve } = shellIn(join(cwd, 'site'));
  const lines = [...script.matchAll(SERVER)].map(([, line]) => `${line.replaceAll("'", '')} --workers 1`);
  const servers = await Promise.all(lines.map((line) => serve(line)));
  expect(await Promise.all(servers.map(({ stop }) => stop()))).toEqual([0, 0]);
});

test("the manual's local parties sign, end together and keep their key", async () => {
  const node = requireNode24();
  const { json, launch, path, read } = shellIn(cwd, node);
  const [start, ...rest] = scriptOf(parties).split('\n');
  const [, line] = /^pqveil (party local .*) &$/.exec(start);
  const first = await launch(`${line} --port ${await freePorts()}`);
  // The guide starts the same parties, without exports.
  await followGuide(PARTIES_GUIDE, cwd, async (command) => expect(`${command} --allow-export`).toBe(line));
  const printed = await bash(rest.join('\n'), node);

  const values = (name) => printed.match(new RegExp(`(?<=^${name} +)\\w+$`, 'gm'));
  const publicKey = secp256k1.getPublicKey(Buffer.from(read('alice.hex').trim(), 'hex'));
  const alice = Buffer.from(publicKey).toString('hex');
  expect(values('publicKey')).toEqual([alice, expect.not.stringMatching(alice), alice, alice]);
  const signature = Buffer.from(values('signature')[0], 'hex');
  expect(secp256k1.verify(signature, Buffer.from(read('order.txt')), publicKey)).toBe(true);
  for (const name of ['alice.hex', 'mine/identity.key', 'mine/credential.txt', 'parties/party-1/share'])
    expect(statSync(path(name)).mode & 0o777).toBe(0o600);

  const share = readFileSync(path('parties/party-1/share'));
  await json('keygen signing --out signer');
  for (const writer of [
    'sign order.txt --key signer.key',
    'party request export --servers parties --user bob',
  ])
    expect((await json(`${writer} --out parties/party-1/share --force`)).message).toContain('holds a share');
  expect(readFileSync(path('parties/party-1/share')).equals(share)).toBe(true);

  process.kill(first.pids[1], 'SIGKILL');
  expect((await first.exited)[0]).toBe(3);
  expect(await Promise.all(first.urls.map(isListening))).toEqual([false, false, false]);

  const second = await launch(line);
  expect(second).toMatchObject({ keyId: first.keyId, epoch: 2 });
  await second.stop('SIGKILL');
  await expect.poll(() => Promise.all(second.urls.map(isListening)), { timeout: 30_000 }).not.toContain(true);
});
