import { createHash, createPublicKey, verify } from 'node:crypto';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { localLinks } from 'pqveil/threshold';
import { describe, expect, test } from 'vitest';
import { hex, refusal, withStuckRandomness } from '../support/checks.js';
import { withoutHedge } from '../support/hedge.js';
import { chunks, join, N, readShare, times, toEntries, toNumber } from './support/formats.js';
import { masterKey, userKey } from './support/lakey.js';
import { expectFailure, PUBLIC_KEY, REFRESH, SETUP, SIGN, Trio } from './support/trio.js';

const { shares } = await Trio.setUp();
const master = masterKey(shares);
const publicKeysOf = (users) => users.map((user) => userKey(master, user).publicKey);
const distinct = (values) => new Set(values.map(hex)).size;
const nonceOf = ([{ signatures }]) => signatures[0].signature.subarray(0, 32);

describe('a derivation', () => {
  test('is the plain function, alone and in a batch, before and after a refresh', async () => {
    const trio = await Trio.open(shares);
    const batch = ['', 'zoë 🔑', new Uint8Array(1024).fill(255)];
    for (const epoch of [2, 3]) {
      for (const users of [['alice'], batch]) {
        const expected = { publicKeys: publicKeysOf(users) };
        expect(await trio.run({ ...PUBLIC_KEY, users })).toEqual(Array(3).fill(expected));
      }
      expect(await trio.run(REFRESH)).toEqual(Array(3).fill({ keyId: hex(master.keyId), epoch }));
      expect(masterKey(trio.shares)).toEqual(master);
    }
  });

  test('takes 20 rounds and at most 200,000 bytes, a batch as many rounds, and neither any storage', async () => {
    const trio = await Trio.open(shares);
    for (const users of [['alice'], ['a', 'b']]) {
      await trio.run({ ...PUBLIC_KEY, users });
      for (const party of [0, 1, 2]) {
        const sent = trio.sent.filter(({ from }) => from === party);
        expect(sent.map(({ round }) => round)).toEqual(times(40, (i) => (i >> 1) + 1));
        expect(join(...sent.map(({ message }) => message)).length).toBeLessThanOrEqual(
          200_000 * users.length,
        );
      }
    }
    expect(trio.shares).toEqual(shares);
  });
});

test('signatures have a low s, verify elsewhere, and give back their keys', async () => {
  const users = times(6, (i) => `user ${i % 5}`);
  // A digest of zero and one above the order are valid too.
  const messages = users.slice(2).map((user) => Buffer.from(`from ${user}`));
  const hashes = messages.map((message) => createHash('sha256').update(message).digest());
  const digests = [...hashes, new Uint8Array(32), new Uint8Array(32).fill(255)];
  const [result, ...others] = await (await Trio.open(shares)).run({ operation: 'sign', users, digests });
  expect(others).toEqual([result, result]);
  expect(result.publicKeys).toEqual(publicKeysOf(users));
  expect(distinct(result.signatures.map(({ signature }) => signature.subarray(0, 32)))).toBe(6);

  const spkiPrefix = Buffer.from('3036301006072a8648ce3d020106052b8104000a032200', 'hex');
  for (const [i, { signature, recovery }] of result.signatures.entries()) {
    const publicKey = result.publicKeys[i];
    expect(toNumber(signature.subarray(32))).toBeLessThanOrEqual(N / 2n);
    expect(secp256k1.verify(signature, digests[i], publicKey, { prehash: false })).toBe(true);
    expect(secp256k1.recoverPublicKey(join([recovery], signature), digests[i], { prehash: false })).toEqual(
      publicKey,
    );
    if (!messages[i]) continue;
    const key = createPublicKey({ key: join(spkiPrefix, publicKey), format: 'der', type: 'spki' });
    expect(verify('sha256', messages[i], { key, dsaEncoding: 'ieee-p1363' }, signature)).toBe(true);
  }
});

test('a second set-up changes nothing', async () => {
  const trio = await Trio.open(shares);
  expect(await trio.run(SETUP)).toEqual(Array(3).fill({ keyId: hex(master.keyId), epoch: 1 }));
  expect(trio.shares).toEqual(shares);
});

describe('randomness', () => {
  test('gives each set-up and each refresh new seeds and components, which fill their range', async () => {
    const trios = [
      await Trio.open(shares),
      await Trio.setUp(),
      await Trio.open(shares),
      await Trio.open(shares),
    ];
    for (const trio of trios.slice(2)) await trio.run(REFRESH);
    const epochs = trios.flatMap((trio) => trio.shares.map((share) => readShare(share).current));
    expect(distinct(epochs.map(({ keyId }) => keyId))).toBe(2);
    expect(distinct(epochs.map(({ name }) => name))).toBe(4);
    expect(distinct(epochs.flatMap(({ seeds }) => seeds))).toBe(12);
    const components = epochs.flatMap(({ components }) => components).map(toEntries);
    expect(new Set(components.map(String)).size).toBe(12);
    for (const component of components) expect(new Set(component.map((entry) => entry >> 8)).size).toBe(16);
  });

  test('masks every number that is sent, within a request and between two', async () => {
    const trio = await Trio.open(shares);
    const numbers = [];
    for (const _ of [0, 1]) {
      await trio.run(PUBLIC_KEY);
      const sent = trio.sent.filter(({ round }) => round > 2 && round < 20);
      numbers.push(...sent.flatMap(({ message }) => chunks(message.subarray(4), 32)));
    }
    expect(numbers.length).toBeGreaterThan(2 * 3 * 3 * 1665);
    expect(distinct(numbers)).toBe(numbers.length);
  });
});

describe('a replayed request', () => {
  /** The parties draw their randomness in order, once each. All but `fresh` get the same every time. */
  async function signWithFresh(trio, fresh) {
    const draw = crypto.getRandomValues.bind(crypto);
    let party = 0;
    crypto.getRandomValues = (array) => (party++ === fresh ? draw(array) : array.fill(7));
    try {
      return await withoutHedge(() => trio.run(SIGN));
    } finally {
      delete crypto.getRandomValues;
    }
  }

  test('has a new nonce if any one party has fresh randomness', async () => {
    const trio = await Trio.open(shares);
    const nonces = [];
    const greetings = [];
    for (const fresh of [undefined, 0, 1, 2]) {
      nonces.push(nonceOf(await signWithFresh(trio, fresh)));
      greetings.push(...trio.sent.filter(({ round }) => round === 1).map(({ message }) => message));
    }
    expect(distinct(greetings)).toBe(6 + 6);
    expect(distinct(nonces)).toBe(4);
  });

  test('with another digest has a new nonce even if no party has', async () => {
    const trio = await Trio.open(shares);
    const sign = (byte) =>
      withStuckRandomness(() => trio.run({ ...SIGN, digests: [new Uint8Array(32).fill(byte)] }));
    expect(nonceOf(await sign(1))).not.toEqual(nonceOf(await sign(2)));
  });

  test('from a transcript of both peers stops before anything secret is used', async () => {
    const trio = await Trio.open(shares);
    await trio.run(SIGN);
    const old = trio.sent.filter(({ to }) => to === 0);
    const rounds = [];
    const link = {
      send: (_, message) => void rounds.push(message[3]),
      receive: async (peer) =>
        old.splice(
          old.findIndex(({ from }) => from === peer),
          1,
        )[0].message,
    };
    const error = await trio.parties[0].run({ request: SIGN, link }).catch((error) => error);
    expectFailure({ error }, 'inconsistent-peer', { message: /ids/ });
    expect(rounds).toEqual([1, 1, 2, 2]);
  });
});

describe('concurrent requests', () => {
  test('each get their own answer', async () => {
    const trio = await Trio.open(shares);
    const users = ['a', 'b', 'c'];
    const results = await Promise.all(users.map((user) => trio.run({ ...PUBLIC_KEY, users: [user] })));
    expect(results.map(([{ publicKeys }]) => publicKeys[0])).toEqual(publicKeysOf(users));
  });

  test('wait for a refresh, except another refresh, which is busy', async () => {
    const trio = await Trio.open(shares);
    const requests = [REFRESH, REFRESH, PUBLIC_KEY];
    const [first, second, derived] = await Promise.all(requests.map((request) => trio.attempt(request)));
    expect(first.map(({ value }) => value.epoch)).toEqual([2, 2, 2]);
    for (const outcome of second) expectFailure(outcome, 'busy');
    expect(derived).toEqual(Array(3).fill({ value: { publicKeys: publicKeysOf(['alice']) } }));
  });

  test('wait for a refresh no longer than their timeout', async () => {
    const [party] = (await Trio.open(shares)).parties;
    const links = localLinks(3);
    const refreshing = party.run({ request: REFRESH, link: links[0] });
    await refusal(() => party.run({ request: SIGN, link: localLinks(3)[0], timeoutMs: 1 }), 'busy');
    links[2].close();
    await refusal(() => refreshing, 'peer-unavailable');
  });

  test('are busy if they had only begun, and finish if they were under way', async () => {
    const trio = await Trio.open(shares);
    const [outcomes] = await Promise.all([trio.attempt(PUBLIC_KEY), trio.run(REFRESH)]);
    for (const outcome of outcomes) expectFailure(outcome, 'busy');

    let refreshed;
    const wrap = (link) => ({
      ...link,
      async send(peer, message) {
        if (message[3] === 6) {
          refreshed ??= trio.run(REFRESH);
          await refreshed;
        }
        link.send(peer, message);
      },
    });
    const [{ publicKeys }] = await trio.run(PUBLIC_KEY, { wrap });
    expect(publicKeys).toEqual(publicKeysOf(['alice']));
    expect(trio.parties.map(({ epoch }) => epoch)).toEqual([3, 3, 3]);
  });
});
