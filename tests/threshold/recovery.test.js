import { localLinks, Party } from 'pqveil/threshold';
import { describe, expect, test } from 'vitest';
import { expectSharing } from './support/changes.js';
import { join, MESSAGE, readShare, requestDigest, transcript } from './support/formats.js';
import { masterKey, userKey } from './support/lakey.js';
import { expectFailure, PUBLIC_KEY, quiet, REFRESH, SETUP, Trio, withPendingEpoch } from './support/trio.js';

const { shares } = await Trio.setUp();
const master = masterKey(shares);
const { publicKey } = userKey(master, 'alice');
const undecided = await withPendingEpoch(shares);

async function killedAt(stored, request, victim, step) {
  const trio = await Trio.open(stored);
  return { wasKilled: await trio.kill(request, victim, step), left: trio.shares };
}

/** Reopens the stores, and expects a request to leave one epoch. */
async function recovered(stored, request = SETUP) {
  const trio = await Trio.open(stored);
  const [result] = await trio.run(request);
  return { result, epoch: trio.parties[0].epoch, key: expectSharing(trio.shares, [0, 1, 2]) };
}

describe.each([
  ['a set-up', [], SETUP, 12, [1]],
  ['a refresh', shares, REFRESH, 12, [1, 2]],
  ['the recovery from a refresh', undecided, SETUP, 5, [2]],
])('%s', (_, stored, request, steps, expectedEpochs) => {
  test.each([0, 1, 2])('survives the death of party %i at each step', async (victim) => {
    const epochs = new Set();
    for (let step = 0; step <= steps; step++) {
      const { left, wasKilled } = await killedAt(stored, request, victim, step);
      expect(wasKilled).toBe(step < steps);
      const { epoch, key } = await recovered(left);
      epochs.add(epoch);
      // The id and the entries fix every user's key. A set-up must keep any key that a party has begun to use.
      if (stored.length > 0) expect(key).toEqual(master);
      for (const { current } of left.map(readShare)) if (current) expect(key.keyId).toEqual(current.keyId);
    }
    expect([...epochs]).toEqual(expectedEpochs);
  });
});

test.each([
  [8, 1],
  [9, 2],
  [11, 2],
])('a derivation settles a refresh that died at step %i', async (step, expected) => {
  const { result, epoch } = await recovered((await killedAt(shares, REFRESH, 1, step)).left, PUBLIC_KEY);
  expect([epoch, result]).toEqual([expected, { publicKeys: [publicKey] }]);
});

test('a save that ends after its timeout is whole, and is not overtaken', async () => {
  const trio = await Trio.open(shares);
  const [store] = trio.stores;
  let release;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  const save = store.save.bind(store);
  store.save = (share) => gate.then(() => save(share));
  expectFailure((await trio.attempt(REFRESH, { timeoutMs: 1 }))[0], 'storage-failed', { message: /within/ });
  const settling = trio.run(SETUP);
  await quiet();
  release();
  expect((await settling).map(({ epoch }) => epoch)).toEqual([2, 2, 2]);
  expect(masterKey(trio.shares)).toEqual(master);
});

test('a party that missed an epoch is named by one that has it pending', async () => {
  const settled = await Trio.open(undecided);
  await settled.run(SETUP);
  const trio = await Trio.open([undecided[0], shares[1], settled.shares[2]]);
  const outcomes = await trio.attempt(PUBLIC_KEY);
  for (const party of [0, 2]) expectFailure(outcomes[party], 'wrong-epoch', { peer: 1 });
});

test.each([0, 1])('a store that fails at save %i says so, and the same parties carry on', async (failing) => {
  const trio = await Trio.open(shares);
  const [store, cause] = [trio.stores[0], new Error('disk full')];
  const save = store.save.bind(store);
  let saves = 0;
  store.save = (share) => (saves++ === failing ? Promise.reject(cause) : save(share));
  const [outcome] = await trio.attempt(REFRESH);
  expectFailure(outcome, 'storage-failed');
  expect(outcome.error.cause).toBe(cause);
  expect((await trio.run(REFRESH)).map(({ epoch }) => epoch)).toEqual(Array(3).fill(2 + failing));
  expect(masterKey(trio.shares)).toEqual(master);
});

const [second, fork, foreign] = [await Trio.open(shares), await Trio.open(shares), await Trio.setUp()];
for (const trio of [second, fork]) await trio.run(REFRESH);

describe('a party whose store does not fit is named, and nothing is overwritten', () => {
  test.each([
    ['an older epoch', 0, shares, 'wrong-epoch', /Party 0 is in epoch 1, but this party is in epoch 2/],
    ['another epoch 2', 1, fork.shares, 'wrong-epoch', /Party 1 is in another epoch 2/],
    ['no share', 2, [], 'wrong-epoch', /Party 2 has no share/],
    ['another key', 1, foreign.shares, 'wrong-key', /Party 1 has a share of another master key/],
  ])('%s', async (_, peer, others, code, message) => {
    const stored = second.shares.with(peer, others[peer]);
    for (const request of [SETUP, REFRESH, PUBLIC_KEY]) {
      const trio = await Trio.open(stored);
      const outcomes = await trio.attempt(request);
      expectFailure(outcomes[peer], code);
      for (const outcome of outcomes.toSpliced(peer, 1)) expectFailure(outcome, code, { peer, message });
      expect(trio.shares.every((share, party) => share === stored[party])).toBe(true);
    }
  });

  test('components of two epochs do not add up to the key', () => {
    expect(masterKey(second.shares.with(0, shares[0])).entries).not.toEqual(master.entries);
  });
});

// Parties 0 and 1 hold two epochs. Party 2 backs the new one in one request and the old one in another, and lets
// party 0 finish only the first and party 1 only the second.
describe('a two-faced party', () => {
  const { current, pending } = readShare(undecided[2]);

  const [NO_CERTIFICATES, FRESH] = [Buffer.alloc(32), Buffer.alloc(32)];

  function face(parties, request, name, favoured) {
    const links = localLinks(3);
    const greeting = join(
      MESSAGE,
      [1],
      Buffer.alloc(32),
      requestDigest(request),
      current.name,
      name,
      NO_CERTIFICATES,
      [7, 0],
      FRESH,
    );
    const runs = [];
    async function vote() {
      const bodies = [await links[2].receive(0), await links[2].receive(1), join(greeting)].map((each) =>
        each.subarray(4),
      );
      const greetings = join(...bodies.map((body) => body.subarray(0, -32)));
      const id = transcript('id', ['greetings', greetings], ['epoch', name])('id')(64);
      const { seeds } = name === pending.name ? pending : current;
      const fresh = join(bodies[favoured].subarray(-32), FRESH);
      const pair = transcript(
        'pair',
        ['id', id],
        ['fresh', fresh],
        ['seed', seeds[favoured]],
        ['sender', [2]],
      );
      links[2].send(favoured, join(MESSAGE, [2], pair('confirmation')(64)));
    }
    return {
      steps: [
        () =>
          runs.push(
            ...[0, 1].map((party) => parties[party].run({ request, link: links[party] }).catch(() => {})),
          ),
        () => links[2].send(favoured, join(greeting)),
        () => links[2].send(1 - favoured, join(greeting)),
        () => runs.push(vote().catch(() => {})),
      ],
      end() {
        links[2].close();
        return Promise.all(runs);
      },
    };
  }

  const interleavings = (a, b) =>
    a === 0 || b === 0
      ? [Array(a + b).fill(Number(a === 0))]
      : [
          ...interleavings(a - 1, b).map((rest) => [0, ...rest]),
          ...interleavings(a, b - 1).map((rest) => [1, ...rest]),
        ];

  /** The numbers of the epochs that both honest parties still hold. */
  async function commonEpochs(requests, order, { hasTwoOwners = false } = {}) {
    const trio = await Trio.open(undecided);
    const others = hasTwoOwners
      ? await Promise.all(trio.stores.map((store, index) => Party.open({ index, store })))
      : trio.parties;
    const faces = [
      face(trio.parties, requests[0], pending.name, 0),
      face(others, requests[1], current.name, 1),
    ];
    for (const turn of order) {
      faces[turn].steps.shift()();
      await quiet();
    }
    await Promise.all(faces.map(({ end }) => end()));
    const [first, second] = trio.shares.map((share) =>
      Object.values(readShare(share)).flatMap((epoch) => epoch?.number ?? []),
    );
    return first.filter((number) => second.includes(number));
  }

  test.each([
    ['two derivations', [PUBLIC_KEY, PUBLIC_KEY]],
    ['a derivation and a set-up', [PUBLIC_KEY, SETUP]],
    ['a refresh and a derivation', [REFRESH, PUBLIC_KEY]],
  ])('cannot split the others with %s in any order', async (_, requests) => {
    const ends = new Set();
    for (const order of interleavings(4, 4)) ends.add(String(await commonEpochs(requests, order)));
    expect([...ends]).toEqual(expect.arrayContaining(['1', '2']));
    expect([...ends]).not.toContain('');
  });

  test('could if two Party objects shared a store', async () => {
    expect(
      await commonEpochs([PUBLIC_KEY, PUBLIC_KEY], [0, 1, 0, 1, 0, 1, 0, 1], { hasTwoOwners: true }),
    ).toEqual([]);
  });
});
