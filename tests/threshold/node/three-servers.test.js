// Three servers, and a caller over plain HTTP on loopback.

import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { requestFromServers } from 'pqveil/threshold';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolders } from '../../support/exec.js';
import { callText, exchange, expectFailure, expectSigned, portOf, signing } from './support/checks.js';
import { HOST, killAll, spawnProgram, startParties } from './support/processes.js';

const ORIGIN = 'https://app.example';
const folder = temporaryFolders()();
const asking = { operation: 'public-key', users: ['alice'] };
let home;
let trio;
let other;
let publicKey;

const ask = (request, options) => requestFromServers({ servers: trio.servers, request, ...options });
const withCredential = (index, credential) => ({
  servers: trio.servers.with(index, { ...trio.servers[index], credential }),
});
const expectSameKey = async () => expect(await ask(asking)).toEqual({ publicKeys: [publicKey] });
const post = (index, body, init) =>
  fetch(trio.servers[index].url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
    ...init,
  });
const rawPost = (body, version = '1.1') =>
  `POST / HTTP/${version}\r\nHost: localhost\r\nConnection: keep-alive\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`;
const tlsOf = ({ key, certificate }) => ({ key, cert: certificate });

/** Restarts a party with other options, for one test. */
async function change(index, changes) {
  onTestFinished(() => trio.restart(index));
  await trio.restart(index, changes);
}

beforeAll(async () => {
  other = spawnProgram();
  home = spawnProgram();
  trio = await startParties(folder, { home, clients: { origins: [ORIGIN] } });
  await expectFailure(ask(asking), 'not-set-up');
  expect(await ask({ operation: 'setup' })).toEqual({ keyId: expect.any(String), epoch: 1 });
  [publicKey] = (await ask(asking)).publicKeys;
});
afterAll(killAll);

describe('requests', () => {
  test('the same key signs, twice side by side, after a refresh that changes every share', async () => {
    const before = trio.paths.map((path) => readFileSync(path));
    expect(await ask({ operation: 'refresh' })).toMatchObject({ epoch: 2 });
    for (const result of await Promise.all([ask(signing), ask(signing)])) expectSigned(result, publicKey);
    for (const [index, path] of trio.paths.entries()) expect(readFileSync(path)).not.toEqual(before[index]);
  });

  test('an export gives the secret keys of the public keys', async () => {
    const { publicKeys, secretKeys } = await ask({ operation: 'export', users: ['alice', 'zoë'] });
    expect(secretKeys.map((key) => secp256k1.getPublicKey(key))).toEqual(publicKeys);
    expect(publicKeys[0]).toEqual(publicKey);
  });

  test.each([0, 1, 2])('party %i exports nothing unless its operator has turned that on', async (index) => {
    await change(index, { allowExport: undefined });
    await expectFailure(ask({ ...asking, operation: 'export' }), 'forbidden', index, /allowExport/);
    await expectSameKey();
  });

  test.each([
    ['signature', signing, (result) => Object.assign(result.signatures[0], { recovery: 3 }), 1],
    ['share', { ...asking, operation: 'export' }, (result) => result.shares.fill('AAAA'), undefined],
  ])("a server's wrong %s is noticed", async (_, request, alter, peer) => {
    async function lying(url, init) {
      const answer = await (await fetch(url, init)).json();
      if (url.startsWith(`${trio.servers[1].url}/`)) alter(answer.result);
      return Response.json(answer);
    }
    await expectFailure(ask(request, { fetch: lying }), 'inconsistent-peer', peer);
  });
});

describe('the hook', () => {
  test("sees the request and its own party's credential, and cannot change what runs", async () => {
    await trio.call(1, 'takeCalls');
    expect(await ask(asking, withCredential(1, 'for 1/meddle'))).toEqual({ publicKeys: [publicKey] });
    expect(await trio.call(1, 'takeCalls')).toEqual([
      { request: { ...asking, users: [new TextEncoder().encode('alice')] }, credential: 'for 1/meddle' },
    ]);
  });

  test.each([
    [0, 'for 1/a'],
    [1, 'truthy'],
    [2, ''],
  ])('of party %i refuses "%s"', (index, credential) =>
    expectFailure(ask(signing, withCredential(index, credential)), 'forbidden', index),
  );

  test('refuses if it throws, and keeps its error from the caller', () =>
    expectFailure(ask(signing, withCredential(0, 'throw')), 'internal', 0, /^(?!.*swordfish)/));

  test('refuses if it is late', async () => {
    await change(2, { timeoutMs: 2000 });
    await expectFailure(ask(signing, withCredential(2, 'hang')), 'peer-unavailable', 2, /within 2000 ms/);
  });
});

describe('a peer', () => {
  test('that is down is named, to the caller and by the party that dials it', async () => {
    onTestFinished(() => trio.restart(0));
    await trio.call(0, 'stop');
    await expectFailure(ask(signing), 'peer-unavailable', 0, /cannot be reached/);
    const { error } = await (await post(1, callText('for 1'))).json();
    expect(error).toMatchObject({
      code: 'peer-unavailable',
      peer: 0,
      message: expect.stringMatching(/is down/),
    });
  });

  test('that is slow is named', async () => {
    onTestFinished(() => trio.call(2, 'setFaults', {}));
    await trio.call(2, 'setFaults', { loadDelay: 3500 });
    await change(0, { timeoutMs: 2000 });
    await expectFailure(ask(signing), 'peer-unavailable', 2, /within 2000 ms/);
  });

  test('that comes back with an old share is named', async () => {
    const old = readFileSync(trio.paths[1]);
    await ask({ operation: 'refresh' });
    const current = readFileSync(trio.paths[1]);
    writeFileSync(trio.paths[1], old);
    await expectFailure(ask(signing), 'wrong-epoch', 1);
    writeFileSync(trio.paths[1], current);
  });

  test.each([
    ['before its first save', 0, 0, 1],
    ['after its first save', 1, 1, 2],
    ['before its second save', 2, 2, 2],
    ['after its second save', 3, 0, 2],
  ])('that is killed in a refresh, %s, rejoins the epoch', async (_, stepsToLive, index, mostEpochs) => {
    const { epoch } = await ask({ operation: 'setup' });
    const doomed = spawnProgram();
    await trio.call(index, 'stop');
    await trio.moveTo(index, doomed);
    await trio.call(index, 'setFaults', { stepsToLive });
    await expectFailure(ask({ operation: 'refresh' }), 'peer-unavailable', index);
    expect(await doomed.exited).toEqual([null, 'SIGKILL']);
    await trio.moveTo(index, home);
    const gained = (await ask({ operation: 'refresh' })).epoch - epoch;
    expect([1, mostEpochs]).toContain(gained);
  });

  // A refresh carries a wrong key forward, so one derivation checks all of the above.
  test('that has been through all these has lost no key', expectSameKey);

  test.each([
    ['a message past the limit', [1, 0, 0, 1], /past the limit/],
    ['empty messages', Array(64).fill(0), /bad message/],
  ])('that sends %s is named', async (_, frames, message) => {
    const id = crypto.getRandomValues(Buffer.alloc(16));
    const send = Buffer.concat([id, Buffer.from(frames)]);
    await other.call('sendAsPeer', { port: trio.parties[0].port, ...tlsOf(trio.identities[2]), send });
    const { error } = await (await post(0, callText('for 0', {}, id))).json();
    expect(error).toMatchObject({ code: 'inconsistent-peer', peer: 2 });
    expect(error.message).toMatch(message);
  });
});

describe("the peers' TLS", () => {
  test('is 1.3, resumes nothing, and drops a peer that stays silent', async () => {
    await change(0, { timeoutMs: 2000 });
    const outcomes = await other.call('handshake', {
      port: trio.parties[0].port,
      ...tlsOf(trio.identities[1]),
    });
    expect(outcomes).toEqual(Array(2).fill({ protocol: 'TLSv1.3', resumed: false }));
  });

  test.each([
    ['a classical key exchange', { ecdhCurve: 'X25519:P-256' }, /HANDSHAKE_FAILURE/],
    ['another hybrid', { ecdhCurve: 'SecP256r1MLKEM768' }, /HANDSHAKE_FAILURE/],
    ['TLS 1.2', { maxVersion: 'TLSv1.2' }, /PROTOCOL_VERSION/],
    ['no certificate', { key: undefined, cert: undefined }, /CERTIFICATE_REQUIRED/],
  ])('refuses %s', async (_, options, code) => {
    const [{ error }] = await other.call('handshake', {
      port: trio.parties[0].port,
      ...tlsOf(trio.identities[1]),
      ...options,
    });
    expect(error).toMatch(code);
  });

  test.each([0, 2])('keeps out a party %i with an unknown certificate', async (index) => {
    const identity = await other.call('createIdentity');
    const parties = trio.parties.with(index, { ...trio.parties[index], certificate: identity.certificate });
    await change(index, { identity, parties });
    await expectFailure(ask(signing), 'wrong-membership', index);
    const stranger = { port: trio.parties[1].port, ...tlsOf(identity), send: Buffer.alloc(16) };
    // It hangs up at once, where a peer would have been given `timeoutMs`.
    expect(await other.call('handshake', stranger)).toHaveLength(2);
  });

  test("does not take one party's certificate for another's", async () => {
    await change(2, { parties: trio.parties.with(1, { ...trio.parties[1], port: trio.parties[0].port }) });
    const { error } = await (await post(2, callText('for 2'))).json();
    expect(error).toMatchObject({ peer: 1, message: expect.stringMatching(/another party's certificate/) });
  });
});

describe("the callers' port", () => {
  test.each([
    ['text that is not JSON', '{"credential":"for 0"', 400, 'malformed'],
    ['null', 'null', 400, 'unsupported-version'],
    ['an index of -0', callText('for 0', { parties: [0, 1, 2] }).replace('[0,', '[-0,'), 400, 'malformed'],
    ['a short id', callText('for 0', { id: 'AAAA' }), 400, 'malformed'],
    ['no credential', callText(), 400, 'malformed'],
    ['a long credential', callText('x'.repeat(65_537)), 400, 'malformed'],
    ['an unknown operation', callText('for 0', { request: { operation: 'x' } }), 400, 'invalid-argument'],
    [
      '257 users',
      callText('for 0', { request: { operation: 'export', users: Array(257).fill('') } }),
      400,
      'malformed',
    ],
    ['an unknown field', callText('for 0', { request: { ['\n'.repeat(1e5)]: 0 } }), 400, 'malformed'],
    ['a body past the limit', ' '.repeat(2 ** 19 + 1), 413, 'too-large'],
  ])('refuses %s before the hook', async (_, body, status, code) => {
    await trio.call(0, 'takeCalls');
    const response = await post(0, body);
    expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
    expect(await trio.call(0, 'takeCalls')).toEqual([]);
  });

  test('has room for the largest call', () => {
    const request = {
      ...signing,
      users: Array(256).fill('x'.repeat(1024)),
      digests: Array(256).fill(signing.digests[0]),
    };
    const servers = trio.servers.map(({ url }) => ({ url, credential: url.padEnd(65_536) }));
    return expectFailure(ask(request, { servers }), 'forbidden');
  });

  test('answers only the listed origins, under a loopback name', async () => {
    const preflight = (host, origin) =>
      exchange(
        portOf(trio.servers[0]),
        `OPTIONS / HTTP/1.1\r\nHost: ${host}\r\nOrigin: ${origin}\r\nConnection: close\r\n\r\n`,
      );
    expect(await preflight('localhost:1', ORIGIN)).toMatch(
      /^HTTP\/1.1 204.*allow-origin: https:\/\/app.example/s,
    );
    expect(await preflight('localhost', 'https://other.example')).toMatch(/^HTTP\/1.1 403/);
    expect(await preflight('localhost.example', ORIGIN)).toMatch(/^HTTP\/1.1 403/);
    expect((await post(0, callText('for 0'), { headers: { 'content-type': 'text/plain' } })).status).toBe(
      400,
    );
  });

  test('runs 16 requests at once, and frees the place of a caller who leaves', async () => {
    const leaving = new AbortController();
    const calls = Array.from({ length: 17 }, () => post(0, callText('for 0'), { signal: leaving.signal }));
    expect((await (await Promise.race(calls)).json()).error.code).toBe('busy');
    leaving.abort();
    const outcomes = await Promise.allSettled(calls);
    expect(outcomes.filter(({ status }) => status === 'rejected')).toHaveLength(16);
    await vi.waitFor(() => ask({ operation: 'setup' }), { timeout: 60_000 });
  });

  test('works for 512 users at once, and a caller past that is told so, not that a peer is down', async () => {
    await change(0, {});
    const leaving = new AbortController();
    const request = { operation: 'public-key', users: Array(256).fill('') };
    const batches = [0, 1, 2].map(() => post(0, callText('for 0', { request }), { signal: leaving.signal }));
    const { error } = await (await Promise.race(batches)).json();
    expect(error).toMatchObject({ code: 'busy', message: expect.stringMatching(/512 users/) });
    await expectFailure(ask(asking), 'busy', 0);
    leaving.abort();
    const outcomes = await Promise.allSettled(batches);
    expect(outcomes.filter(({ status }) => status === 'rejected')).toHaveLength(2);
    await vi.waitFor(expectSameKey, { timeout: 60_000 });
  });

  test.each(['1.0', '1.1'])('takes one call on a connection in HTTP/%s', async (version) => {
    await trio.call(0, 'takeCalls');
    const text = await exchange(portOf(trio.servers[0]), rawPost(callText('wrong'), version).repeat(5));
    expect(text).not.toMatch(/ 503 /);
    expect((await trio.call(0, 'takeCalls')).length).toBeLessThanOrEqual(1);
  });

  test('runs the hook 256 times at once, even for callers who have left', async () => {
    await change(0, { timeoutMs: 600_000 });
    await trio.call(0, 'takeCalls');
    const sockets = Array.from({ length: 256 }, () => connect(portOf(trio.servers[0]), HOST));
    for (const socket of sockets) socket.write(rawPost(callText('hang')));
    for (let calls = 0; calls < 256; ) calls += (await trio.call(0, 'takeCalls')).length;
    await Promise.all(sockets.map((socket) => once(socket.resume().end(), 'close')));
    const response = await vi.waitFor(() => post(0, callText('wrong')), { timeout: 60_000 });
    expect((await response.json()).error.code).toBe('busy');
  });

  test('takes 256 connections', async () => {
    await change(0, {});
    const port = portOf(trio.servers[0]);
    const sockets = Array.from({ length: 256 }, () => connect(port, HOST).on('error', () => {}));
    await Promise.all(sockets.map((socket) => once(socket, 'connect')));
    expect(await exchange(port, 'GET / HTTP/1.0\r\n\r\n')).toBe('');
    expect(await once(sockets[255].end('GET / HTTP/1.0\r\n\r\n'), 'data')).toHaveLength(1);
    for (const socket of sockets) socket.destroy();
  });

  test("drops a silent or unfinished caller, as the peers' port does", async () => {
    await change(0, { timeoutMs: 1500 });
    const port = portOf(trio.servers[0]);
    const head =
      'POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n';
    const ends = await Promise.all([
      exchange(port, ''),
      exchange(port, head),
      exchange(trio.parties[0].port, ''),
    ]);
    expect(ends.map((text) => text.slice(0, 12))).toEqual(['HTTP/1.1 408', 'HTTP/1.1 408', '']);
  });
});

describe('starting', () => {
  const startWith = (changes) =>
    other.call(
      'start',
      {
        index: 0,
        identity: trio.identities[0],
        parties: trio.parties,
        listen: { host: HOST, port: 0 },
        clients: { host: HOST, port: 0 },
        ...changes,
      },
      join(folder, 'spare'),
    );

  test.each([
    ['a text for allowExport', () => ({ allowExport: 'false' }), 'invalid-argument', /allowExport/],
    ['no hook', () => ({ authorize: undefined }), 'invalid-argument', /authorize/],
    [
      'plain HTTP off loopback',
      () => ({ clients: { host: 'party.invalid', port: 0 } }),
      'invalid-argument',
      /not loopback/,
    ],
    ["another's identity", () => ({ identity: trio.identities[1] }), 'invalid-argument', /parties\[0\]/],
    [
      'one certificate twice',
      () => ({ parties: trio.parties.with(2, trio.parties[1]) }),
      'invalid-argument',
      /its own/,
    ],
    [
      'a path for a key',
      () => ({ identity: { ...trio.identities[0], key: 'a.pem' } }),
      'invalid-argument',
      /PEM/,
    ],
    [
      'lines that end in CR',
      () => ({ identity: { ...trio.identities[0], key: trio.identities[0].key.replaceAll('\n', '\r') } }),
      'invalid-argument',
      /CR alone/,
    ],
    ['a port in use', () => ({ listen: undefined }), 'unavailable', /EADDRINUSE/],
  ])('is refused with %s', (_, changes, code, message) =>
    expectFailure(startWith(changes()), code, undefined, message),
  );
});

describe('the file store', () => {
  test('is for its owner alone', () => {
    for (const path of trio.paths) expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  test('has one user at a time, in any process', async () => {
    await expectFailure(trio.call(0, 'reopen', trio.paths[0]), 'busy');
    await expectFailure(other.call('reopen', trio.paths[0]), 'busy');
    await expectFailure(other.call('reopen', join(folder, 'fresh')), 'disposed');
    await expectFailure(other.call('reopen', join(folder, 'missing', 'share')), 'storage-failed');
  });

  test('stays locked when two opens race to make it', async () => {
    const paths = Array.from({ length: 8 }, (_, index) => join(folder, `raced-${index}`));
    expect(await home.call('openTwice', paths)).toEqual(Array(8).fill(['busy', 'open']));
    for (const path of paths) await expectFailure(other.call('reopen', path), 'busy');
  });

  test('follows a link to a share, and refuses a link to nothing', async () => {
    symlinkSync(trio.paths[0], join(folder, 'link'));
    await expectFailure(other.call('reopen', join(folder, 'link')), 'busy');
    symlinkSync(join(folder, 'unmounted', 'share'), join(folder, 'broken'));
    await expectFailure(other.call('reopen', join(folder, 'broken')), 'storage-failed', undefined, /link/);
  });

  test('keeps the share when a save fails', async () => {
    mkdirSync(`${trio.paths[2]}.new`);
    await expectFailure(ask({ operation: 'refresh' }), 'storage-failed', 2);
    rmSync(`${trio.paths[2]}.new`, { recursive: true });
    await vi.waitFor(expectSameKey, { timeout: 60_000 });
  });
});
