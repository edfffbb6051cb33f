// What callers refuse and report, with stand-ins for the network.

import { createSecureContext } from 'node:tls';
import { BrowserShareStore, Party, requestFromServers, runWithServers } from 'pqveil/threshold';
import { createIdentity, FileShareStore, startParty } from 'pqveil/threshold/node';
import { afterEach, expect, test, vi } from 'vitest';
import { expectFailure } from './support/checks.js';

const request = { operation: 'setup' };
const servers = [0, 1, 2].map((index) => ({
  url: `https://party${index}.invalid/`,
  credential: `secret ${index}`,
}));
const party = await Party.open({ index: 2, store: { load: async () => undefined, save: async () => {} } });
const never = new Promise(() => {});
const fine = () => Response.json({ result: { keyId: 'ab', epoch: 1 } });
const blaming = (peer) => () => Response.json({ error: { code: 'peer-unavailable', message: 'late', peer } });

function ask(answers, options) {
  const fetch = async (url) => answers[servers.findIndex((server) => server.url === url)]();
  return requestFromServers({ servers, request, fetch, ...options });
}

function hasGroup() {
  try {
    return Boolean(createSecureContext({ ecdhCurve: 'X25519MLKEM768' }));
  } catch {
    return false;
  }
}

afterEach(() => vi.unstubAllGlobals());

test.skipIf(hasGroup())('a Node without the group starts no party, and says why', async () => {
  for (const start of [
    () => startParty({}),
    async () => createIdentity(),
    () => FileShareStore.open({ path: 'x' }),
  ])
    await expectFailure(start(), 'unsupported-runtime', undefined, /X25519MLKEM768.*Use Node 24/);
});

test.each([
  'ws://party.invalid',
  'http://party.invalid',
  'ws://127.0.0.1.invalid',
  'ws://localhost.invalid',
  'wss://user:secret@party.invalid',
  'wss://party.invalid/?credential=secret',
  'party.invalid',
])('%s is refused before any connection', async (url) => {
  const network = vi.fn();
  vi.stubGlobal('WebSocket', network);
  const given = servers.with(1, { url, credential: '' });
  const calls = [
    () => runWithServers({ party, servers: given.slice(0, 2), request }),
    () => requestFromServers({ servers: given, request, fetch: network }),
  ];
  for (const call of calls)
    await expectFailure(call(), 'invalid-argument', undefined, /^servers\[1\](?!.*secret)/);
  expect(network).not.toHaveBeenCalled();
});

test.each([
  ['credential', { credential: servers[0].credential }],
  ['url', { url: 'https://PARTY0.invalid:443' }],
])('one %s for two servers is refused before any connection', async (field, change) => {
  const network = vi.fn();
  vi.stubGlobal('WebSocket', network);
  const repeated = { ...servers[2], ...change };
  const message = (at) =>
    new RegExp(`^servers\\[0\\] and servers\\[${at}\\] have the same ${field}(?!.*secret)`);
  const asking = requestFromServers({ servers: servers.with(2, repeated), request, fetch: network });
  await expectFailure(asking, 'invalid-argument', undefined, message(2));
  const playing = runWithServers({ party, servers: [servers[0], repeated], request });
  await expectFailure(playing, 'invalid-argument', undefined, message(1));
  expect(network).not.toHaveBeenCalled();
});

test.each([
  ['a web page', [fine, () => new Response('<html>'), fine], 'peer-unavailable', 1],
  [
    'another epoch',
    [fine, fine, () => Response.json({ result: { keyId: 'ab', epoch: 2 } })],
    'inconsistent-peer',
    2,
  ],
  [
    'an unknown code',
    [() => Response.json({ error: { code: 'toString' } }), fine, fine],
    'peer-unavailable',
    0,
  ],
  [
    'a chain of blame that ends at a silent party',
    [blaming(1), blaming(2), () => never],
    'peer-unavailable',
    2,
  ],
  ['blame from two against one', [blaming(2), blaming(0), blaming(0)], 'peer-unavailable', 0],
])('%s names the party', (_, answers, code, peer) => expectFailure(ask(answers), code, peer));

test('a call ends at its timeout, or at its signal', async () => {
  const answers = [fine, () => never, fine];
  await expectFailure(ask(answers, { timeoutMs: 1500 }), 'peer-unavailable', 1, /within 1500 ms/);
  await expectFailure(ask(answers, { signal: AbortSignal.timeout(10) }), 'aborted');
});

test('a party gives up on servers that never answer, and closes its sockets', async () => {
  const close = vi.fn();
  vi.stubGlobal(
    'WebSocket',
    class {
      close = close;
    },
  );
  const options = { party, servers: servers.slice(0, 2), request };
  await expectFailure(runWithServers({ ...options, signal: AbortSignal.timeout(10) }), 'aborted');
  await expectFailure(
    runWithServers({ ...options, timeoutMs: 20 }),
    'peer-unavailable',
    undefined,
    /within 20 ms/,
  );
  expect(close).toHaveBeenCalledTimes(4);
});

test("the browser's store says what it needs", () =>
  expectFailure(BrowserShareStore.open({ name: 'a' }), 'storage-failed', undefined, /IndexedDB/));

test('a redirect is no answer, and is declined in the way that workerd allows', async () => {
  const fetch = vi.fn(async (url) =>
    url === servers[1].url ? new Response(fine().body, { status: 307 }) : fine(),
  );
  await expectFailure(requestFromServers({ servers, request, fetch }), 'peer-unavailable', 1);
  expect(fetch.mock.calls.map(([, { redirect }]) => redirect)).toEqual(Array(3).fill('manual'));
});
