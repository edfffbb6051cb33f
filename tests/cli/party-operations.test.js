// The steps of docs/threshold-operations.md as written, from the folders and shares of format 1. Only the hosts differ.

import { cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { localLinks, Party, requestFromServers } from 'pqveil/threshold';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readServers } from '../../dist/cli/party/servers-file.js';
import { root } from '../../scripts/lib/paths.js';
import { temporaryFolders } from '../support/exec.js';
import { readFixture } from '../support/fixtures.js';
import { requireNode24 } from '../support/programs.js';
import { freePorts, shellIn } from './support.js';

const top = temporaryFolders()();
const manual = readFileSync(join(root, 'docs/threshold-operations.md'), 'utf8');
const { text: stored, bytes: storedShares } = readFixture('parties');
const cleanUps = [];
/** Each operator's machine, and the caller's. */
const machines = [0, 1, 2, 3, 'caller'].map((name) =>
  shellIn(join(top, `${name}`), requireNode24(), (end) => cleanUps.push(end)),
);
const caller = machines[4];
const running = [];
let ports;
let publicKey;

const sectionOf = (heading) => manual.split('\n## ').find((text) => text.startsWith(heading));

function blocksOf(heading) {
  const section = sectionOf(heading);
  expect(section.split('\n').length).toBeLessThanOrEqual(40);
  return [...section.matchAll(/^```sh\n(.*?)^```/gms)].map(([, block]) => block);
}

/** Runs a block on a machine, and gives what it printed. A party that it starts replaces the one that was running. */
async function follow(index, block, fingerprint = '') {
  const portsOf = (host) => ports['abcd'.indexOf(host)];
  const script = block
    .replace(/https:\/\/(\w)\.example:8793/g, (_, host) => `http://127.0.0.1:${portsOf(host).clients}`)
    .replace(/(\w)\.example:8790/g, (_, host) => `127.0.0.1:${portsOf(host).peers}`);
  const [before, server] = script.split(/^pqveil (.*) &\n$/m);
  if (server) await running[index]?.stop();
  const { status, stdout, stderr } = machines[index].bash(`set -e; FINGERPRINT=${fingerprint}\n${before}`);
  expect([status, stderr]).toEqual([0, '']);
  if (server) running[index] = await machines[index].launch(`${server} --timeout 120`);
  return stdout;
}

const atEach = (indices, ...step) => Promise.all(indices.map((index) => follow(index, ...step)));

function send(from, name) {
  for (const { path } of machines) cpSync(machines[from].path(`mine/${name}`), path(`received/${name}`));
}

function listServers(indices) {
  const servers = Array.from({ length: Math.max(...indices) + 1 }, (_, index) =>
    indices.includes(index)
      ? { url: `http://127.0.0.1:${ports[index].clients}`, credentialFile: `../${index}/mine/credential.txt` }
      : null,
  );
  caller.write('servers.json', JSON.stringify({ format: 'pqveil-party-servers', version: 1, servers }));
}

async function expectSigning(indices) {
  const all = await readServers(caller.path('servers.json'));
  const servers = all.map((server, index) => (indices.includes(index) ? server : null));
  const digest = new Uint8Array(32).fill(1);
  const { signatures } = await requestFromServers({
    servers,
    request: { operation: 'sign', users: ['alice'], digests: [digest] },
  });
  expect(secp256k1.verify(signatures[0].signature, digest, publicKey, { prehash: false })).toBe(true);
}

async function welcome(heading, newcomer, others) {
  const [create, approve, accept, change] = blocksOf(heading);
  const [, start] = /They run `(.*?)`/.exec(sectionOf(heading));
  const [, fingerprint] = /^fingerprint +(\S+)$/m.exec(await follow(newcomer, create));
  send(newcomer, `party-${newcomer}.crt`);
  const [approved] = await atEach(others, approve, fingerprint);
  expect(approved).toContain(fingerprint);
  for (const index of others) send(index, `party-${index}.crt`);
  send(others[0], 'approval.txt');
  expect(await follow(newcomer, accept)).toBe(approved);
  await follow(newcomer, `${start} &\n`);
  listServers([...others, newcomer]);
  expect(await follow(4, change)).toContain(stored.keyId);
}

beforeAll(async () => {
  const [first, spare] = [await freePorts(), await freePorts()];
  ports = [0, 1, 2].map((index) => ({ peers: first + index, clients: first + 3 + index }));
  ports.push({ peers: spare, clients: spare + 1 });
  for (const { path } of machines) mkdirSync(path('received'), { recursive: true });
  const moved = Object.entries(stored.files).map(([name, contents]) => [
    name,
    contents.replace(/(?<=127\.0\.0\.1:)\d+/g, (port) => Number(port) + first - stored.port),
  ]);
  for (const [name, contents] of [...moved, ...Object.entries(storedShares)]) {
    const [, index, file] = /^party-(\d)\/(.*)/.exec(name) ?? [];
    if (!file) continue;
    mkdirSync(dirname(machines[index].path(`mine/${file}`)), { recursive: true });
    machines[index].write(`mine/${file}`, contents);
  }

  // Alice's key, from copies of the stored shares.
  const links = localLinks(3);
  async function derive(index) {
    let share = storedShares[`party-${index}/share`];
    const save = async (bytes) => {
      share = bytes.slice();
    };
    const party = await Party.open({ index, store: { load: async () => new Uint8Array(share), save } });
    return party.run({ request: { operation: 'public-key', users: ['alice'] }, link: links[index] });
  }
  [publicKey] = (await Promise.all([0, 1, 2].map(derive)))[0].publicKeys;
});
afterAll(() => {
  for (const end of cleanUps) end();
});

test('shares of format 1 gain what a rebuild needs', async () => {
  const [start, request] = blocksOf('Shares of format 1');
  expect(await machines[0].json('inspect mine/share')).toMatchObject({
    format: 1,
    keyId: stored.keyId,
    isRebuildable: false,
  });
  await atEach([0, 1, 2], start);
  listServers([0, 1, 2]);
  await follow(4, request);
  expect(await follow(1, blocksOf('When a step fails')[0])).toMatch(
    /format +2\nindex +1\n.*isRebuildable +true\nparty 0 +[\dA-F:]{95}\n/s,
  );
});

test('a lost party is rebuilt', async () => {
  await running[2].stop('SIGKILL');
  running[2] = undefined;
  rmSync(machines[2].path('mine'), { recursive: true });
  await welcome('Rebuild', 2, [0, 1]);
  await expectSigning([0, 1, 2]);
});

test.each([
  [`--rebuild 2 --fingerprint ${'0'.repeat(64)}`, 'wrong-membership', /party-2.crt does not have/],
  ['--remove 2', 'wrong-membership', /Three parties must remain/],
  ['--rebuild 2', 'usage', /--fingerprint/],
  ['--join received/approval.txt', 'wrong-approval', /does not make party 0 a newcomer/],
])('approve %s is refused, and writes nothing', async (flags, code, message) => {
  const before = machines[0].read('mine/approval.txt');
  expect(await machines[0].json(`party approve mine ${flags}`)).toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
  expect(machines[0].read('mine/approval.txt')).toBe(before);
});

test('a newcomer refuses an approval with a certificate that it does not have', async () => {
  const approval = machines[2].read('mine/approval.txt');
  machines[2].write('other.txt', approval.replace(/,2:\w+/, `,2:${'1'.repeat(64)}`));
  expect(await machines[2].json('party approve mine --join other.txt')).toMatchObject({
    code: 'wrong-membership',
  });
  expect(machines[2].read('mine/approval.txt')).toBe(approval);
});

test('a party is added', async () => {
  await welcome('Add', 3, [0, 1, 2]);
  await expectSigning([0, 1, 3]);
});

test('a party is removed', async () => {
  const [approve, change] = blocksOf('Remove');
  await running[1].stop();
  await atEach([0, 2, 3], approve);
  send(0, 'approval.txt');
  listServers([0, 2, 3]);
  await follow(4, change);
  await expectSigning([0, 2, 3]);
});

test('create --count makes that many parties, each with ports of its own', async () => {
  await caller.json('party create seven --count 7');
  const { parties, clients } = JSON.parse(caller.read('seven/party-6/party.json'));
  const servers = await readServers(caller.path('seven'));
  expect(new Set([...parties, ...servers.map(({ url }) => new URL(url).host)]).size).toBe(14);
  expect(clients).toBe(servers[6].url);
  expect(caller.read('seven/party-0/party-6.crt')).toBe(caller.read('seven/party-6/party-6.crt'));
});
