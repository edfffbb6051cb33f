// Two servers and a caller who plays party 1, over WSS; and the same TLS for callers who POST.

import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { temporaryFolders } from '../../support/exec.js';
import { callText, expectFailure, expectSigned, portOf, signing } from './support/checks.js';
import { HOST, killAll, spawnProgram, startParties } from './support/processes.js';

const ORIGIN = 'https://app.example';
const newFolder = temporaryFolders();
const folder = newFolder();
let tls;
let pair;
let caller;
let stranger;

function play(
  request,
  { account = 'a', credentials = ['for 0', 'for 2'], program = caller, allowExport } = {},
) {
  const servers = [0, 2].map((index, at) => ({
    url: pair.servers[index].url,
    credential: `${credentials[at]}/${account}`,
  }));
  return program.call('play', {
    index: 1,
    path: join(folder, `own-${account}`),
    servers,
    request,
    allowExport,
  });
}

beforeAll(async () => {
  stranger = spawnProgram();
  tls = await stranger.call('createIdentity', { hosts: ['localhost', HOST, '::1', '2001:db8::a:1'] });
  writeFileSync(join(folder, 'trusted.pem'), tls.certificate);
  caller = spawnProgram({ NODE_EXTRA_CA_CERTS: join(folder, 'trusted.pem') });
  pair = await startParties(folder, { home: stranger, browser: 1, hasAccounts: true, clients: { tls } });
});
afterAll(killAll);

describe('over TLS', () => {
  test('the certificate names its hosts', () => {
    const certificate = new X509Certificate(tls.certificate);
    expect(certificate.verify(certificate.publicKey)).toBe(true);
    expect(certificate.subjectAltName).toBe(
      'DNS:localhost, IP Address:127.0.0.1, IP Address:0:0:0:0:0:0:0:1, IP Address:2001:DB8:0:0:0:0:A:1',
    );
  });

  test('the three set up, refresh, sign and export', async () => {
    await play({ operation: 'setup' });
    const exporting = { operation: 'export', users: ['alice'] };
    await expectFailure(play(exporting), 'forbidden', 1, /allowExport/);
    const { publicKeys, secretKeys } = await play(exporting, { allowExport: true });
    expect(secp256k1.getPublicKey(secretKeys[0])).toEqual(publicKeys[0]);
    expect(await play({ operation: 'refresh' })).toMatchObject({ epoch: 2 });
    expectSigned(await play(signing), publicKeys[0]);
    expect((await pair.call(0, 'takeCalls'))[0]).toMatchObject({ credential: 'for 0/a', party: 1 });
  });

  test('each account has its own master key', async () => {
    const [a, b] = await Promise.all(['a', 'b'].map((account) => play({ operation: 'setup' }, { account })));
    expect(a.keyId).not.toBe(b.keyId);
  });

  test('a refusal names its party', () =>
    expectFailure(play(signing, { credentials: ['for 0', 'for 1'] }), 'forbidden', 2));

  test('a caller that does not trust the certificate stays away', () =>
    expectFailure(play(signing, { account: 'c', program: stranger }), 'peer-unavailable'));

  test('the server takes the one group, and resumes nothing', async () => {
    const options = { port: portOf(pair.servers[0]), send: 'GET / HTTP/1.0\r\n\r\n' };
    const [{ error }] = await stranger.call('handshake', { ...options, ecdhCurve: 'X25519:P-256' });
    expect(error).toMatch(/HANDSHAKE_FAILURE/);
    expect(await stranger.call('handshake', options)).toEqual(
      Array(2).fill({ protocol: 'TLSv1.3', resumed: false }),
    );
  });

  test('three servers take a request by HTTPS', async () => {
    const { servers } = await startParties(newFolder(), { home: stranger, clients: { tls } });
    const result = await caller.call('requestFromServers', { servers, request: { operation: 'setup' } });
    expect([servers[0].url.slice(0, 6), result.epoch]).toEqual(['https:', 1]);
  });
});

describe('in the clear, on loopback', () => {
  const open = (options) => new WebSocket(pair.servers[0].url, options).on('error', () => {});

  /** Sends messages without waiting, and gives the text that comes back and the code of the close. */
  async function talk(...messages) {
    const socket = open();
    const texts = [];
    socket.on('message', (data, isBinary) => isBinary || texts.push(JSON.parse(data)));
    await once(socket, 'open');
    for (const message of messages) socket.send(message);
    const code = await new Promise((resolve) => socket.on('close', resolve));
    return { texts, code };
  }
  const DROPPED = { texts: [], code: 1006 };

  beforeAll(() =>
    pair.restart(0, { clients: { host: HOST, port: 0, origins: [ORIGIN] }, timeoutMs: 600_000 }),
  );

  test('only the listed origins connect, under a loopback name', async () => {
    const allowed = open({ origin: ORIGIN });
    await once(allowed, 'open');
    allowed.terminate();
    for (const options of [
      { origin: 'https://other.example' },
      { origin: ORIGIN, headers: { host: 'app.example' } },
    ])
      await expect(once(open(options), 'open')).rejects.toThrow(/403/);
  });

  test('nothing of the protocol flows before the hook allows it', async () => {
    expect((await talk(callText('wrong'))).texts).toMatchObject([{ error: { code: 'forbidden' } }]);
    expect(await talk(new Uint8Array(4))).toEqual(DROPPED);
    expect(await talk(callText('hang'), new Uint8Array(4))).toEqual(DROPPED);
    expect(await talk(' '.repeat(2 ** 19 + 1))).toEqual(DROPPED);
  });

  test.each([
    ['too many messages', Array(4).fill(new Uint8Array(4))],
    ['a message past the limit', [new Uint8Array(2 ** 24 + 1)]],
    ['a message in too many fragments', Array(2 ** 14 + 1).fill(new Uint8Array(1)), { fin: false }],
  ])('an admitted caller who sends %s is dropped', async (_, messages, options = {}) => {
    const socket = open();
    await once(socket, 'open');
    socket.send(callText('for 0/a'));
    expect(String((await once(socket, 'message'))[0])).toBe('{"accepted":true}');
    for (const message of messages) socket.send(message, options);
    expect([1006, 1008, 1009]).toContain(await new Promise((resolve) => socket.on('close', resolve)));
  });

  test('no store is opened for a call that the hook allows after the party has closed', async () => {
    await pair.call(0, 'takeCalls');
    const talking = talk(callText('held/late'));
    await vi.waitFor(async () => expect(await pair.call(0, 'takeCalls')).toHaveLength(1), {
      timeout: 60_000,
    });
    await pair.call(0, 'stop');
    await talking;
    const opened = await pair.call(0, 'release');
    expect(opened).toContain(`${pair.paths[0]}a`);
    expect(opened).not.toContain(`${pair.paths[0]}late`);
  });

  test('an onError that throws does not end the party', async () => {
    await pair.restart(0, { clients: { host: HOST, port: 0 }, hasBrokenLog: true });
    expect((await talk(callText('wrong'))).texts).toMatchObject([{ error: { code: 'forbidden' } }]);
  });

  test('a caller who says nothing is dropped', async () => {
    await pair.restart(0, { clients: { host: HOST, port: 0 }, timeoutMs: 1500 });
    expect(await talk()).toEqual(DROPPED);
  });

  test('a server that is down is named', async () => {
    await pair.restart(0);
    await pair.call(2, 'stop');
    await expectFailure(play(signing), 'peer-unavailable', 2);
  });
});
