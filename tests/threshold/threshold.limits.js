// Threshold keys. tests/threshold/node tries the servers' other limits on real connections.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { connect as dial } from 'node:tls';
import { combineShares, Inbox, localLinks, Party, requestFromServers } from 'pqveil/threshold';
import { createIdentity, FileShareStore, startParty } from 'pqveil/threshold/node';
import { decodeCall, encodeCall } from '../../dist/threshold/wire.js';
import { KiB, MiB, overlong, temporaryPath, text, times, zeros } from '../limits/sizes.js';

const SETUP = { operation: 'setup' };

async function trio() {
  const shares = [];
  const storeOf = (index) => ({
    load: async () => shares[index]?.slice(),
    async save(share) {
      shares[index] = share.slice();
    },
  });
  const parties = await Promise.all(
    times(3, (index) => Party.open({ index, store: storeOf(index), allowExport: true })),
  );
  const run = (request) =>
    Promise.all(
      localLinks(3).map((link, index) => parties[index].run({ request, link, timeoutMs: 600_000 })),
    );
  await run(SETUP);
  return { parties, shares, run };
}

const users = (name, sizes, list) => ({
  name: `threshold ${name}`,
  ...sizes,
  async prepare(size) {
    const { run } = await trio();
    return () => run({ operation: 'public-key', users: list(size) });
  },
});

const ON_A_LINK = { usual: 100 * KiB, limit: 16 * MiB };

function askServers(credential, answer, options) {
  const servers = times(3, (index) => ({
    url: `https://${index}.example`,
    credential: index ? `${index}` : credential,
  }));
  const fetch = () => setTimeout(20, new Response(answer));
  return () => requestFromServers({ servers, request: SETUP, fetch, ...options });
}

const HOST = '127.0.0.1';

const startFirst = (identities, clients) =>
  startParty({
    index: 0,
    identity: identities[0],
    parties: identities.map(({ certificate }) => ({ host: HOST, port: 0, certificate })),
    store: { load() {}, save() {} },
    clients: { host: HOST, port: 0, ...clients },
    authorize: () => false,
    timeoutMs: 600_000,
  });

/** Opens connections to party 0 as party 1, each for another request. Says whether it keeps them all. */
async function keepsEarly(count) {
  const identities = times(3, () => createIdentity());
  const { port } = await startFirst(identities);
  const { key, certificate: cert } = identities[1];
  async function open(id) {
    const tls = { key, cert, ca: identities[0].certificate, checkServerIdentity() {} };
    const socket = dial({ host: HOST, port, ecdhCurve: 'X25519MLKEM768', ...tls });
    await once(socket, 'secureConnect');
    socket
      .on('error', () => {})
      .resume()
      .write(id);
    return socket;
  }
  const [ids, sockets] = [times(count, () => randomBytes(16)), []];
  const keepsAll = () => sockets.every((socket) => socket.readyState === 'open');
  for (const id of ids) if (keepsAll()) sockets.push(await open(id));
  // A repeated id is always dropped, and by then the others have been decided.
  const repeat = await open(ids[0]);
  await new Promise((resolve) => repeat.on('close', resolve));
  return keepsAll();
}

const ANSWER = '{"result":{"keyId":"ab","epoch":1}}';

export const inputs = [
  users('users', { usual: 1, limit: 256 }, (size) => times(size, String)),
  users("user's name", { usual: 30, limit: 1024 }, (size) => [zeros(size)]),
  overlong('threshold share', async () => [
    (await trio()).shares[0],
    (share) => Party.open({ index: 0, store: { load: async () => share, save() {} } }),
  ]),
  overlong('threshold exported share', async () => {
    const exports = await (await trio()).run({ operation: 'export', users: ['alice'] });
    const [first, ...others] = exports.map(({ shares }) => shares[0]);
    return [first, (share) => combineShares({ shares: [share, ...others] })];
  }),
  overlong(
    'threshold message',
    async () => {
      const [party] = (await trio()).parties;
      const run = (message) =>
        party.run({ request: { operation: 'refresh' }, link: { send() {}, receive: async () => message } });
      return [Uint8Array.of(2, 23, 108), run];
    },
    { ...ON_A_LINK, within: ['malformed', 'out-of-order'] },
  ),
  {
    name: "threshold share's file",
    usual: 6 * KiB,
    limit: 2 * MiB,
    needsNode24: true,
    prepare(size) {
      const path = temporaryPath('share');
      writeFileSync(path, zeros(size));
      return async () => (await FileShareStore.open({ path })).close();
    },
  },
  ...[
    ['messages', 1024, 1],
    ['MiB', 64, MiB],
  ].map(([unit, limit, length]) => ({
    name: `an inbox's unread ${unit}`,
    usual: 2,
    limit,
    prepare: (size) => async () => {
      const [inbox, message] = [new Inbox(), zeros(length)];
      times(size, () => inbox.push(message));
      await Promise.all(times(size, () => inbox.next()));
    },
  })),
  {
    name: "a party's list of origins",
    usual: 2,
    limit: 1024,
    needsNode24: true,
    prepare(size) {
      const origins = times(size, (at) => `https://${at}.example`);
      return () =>
        startFirst(
          times(3, () => createIdentity()),
          { origins },
        );
    },
  },
  {
    name: "a caller's credential",
    usual: 40,
    limit: 65_536,
    prepare: (size) => askServers(text(size, 'x'), ANSWER),
  },
  {
    name: "a call's credential",
    usual: 40,
    limit: 65_536,
    beyond: 'malformed',
    prepare: (size) => () => decodeCall(encodeCall(zeros(16), text(size, 'x'), { request: SETUP })),
  },
  {
    // A timer past the limit would fire at once, so the answer comes after a pause.
    name: "a caller's timeoutMs",
    usual: 120_000,
    limit: 2 ** 31 - 1,
    prepare: (timeoutMs) => askServers('0', ANSWER, { timeoutMs }),
  },
  {
    name: "a peer's connections that wait",
    usual: 2,
    limit: 64,
    beyond: 'false',
    needsNode24: true,
    prepare: (size) => () => keepsEarly(size),
  },
  {
    name: "a certificate's hosts",
    usual: 2,
    limit: 64,
    beyond: 'invalid-argument',
    needsNode24: true,
    prepare: (size) => () => createIdentity({ hosts: times(size, () => text(253, 'a')) }),
  },
  {
    name: "a party's answer",
    usual: KiB,
    limit: 512 * KiB,
    beyond: 'peer-unavailable',
    prepare: (size) => askServers('0', text(size, ' ', ANSWER)),
  },
];
