// Stored and exported shares, and the messages of every operation.
import assert from 'node:assert/strict';
import { approvalFor, combineShares, localLinks, Party } from 'pqveil/threshold';
import { sealedMutator } from '../fuzz/checksums.js';
import { replayed } from '../fuzz/replay.js';
import { changeOf, format1 } from './support/changes.js';
import { Group, membersOf } from './support/group.js';

const users = ['alice'];

async function play(index, share, request, link) {
  const saved = [];
  const store = { load: async () => share?.slice(), save: async (bytes) => void saved.push(bytes.slice()) };
  const party = await Party.open({ index, store, allowExport: true });
  const options = { link, timeoutMs: 300_000 };
  const result = request.members
    ? party.change({ change: request, approval: approvalFor(request), ...options })
    : party.run({ request, ...options });
  return { result: await result, saved };
}

const playAll = (shares, request) =>
  Promise.all(localLinks(3).map((link, index) => play(index, shares[index], request, link)));

const setUp = async () => (await playAll([], { operation: 'setup' })).map(({ saved }) => saved.at(-1));

const messages = (request, cases = 0) => ({
  name: `threshold messages, ${request.operation}`,
  kind: 'ThresholdMessage',
  cases,
  async prepare() {
    const shares = request.operation === 'setup' ? [] : await setUp();
    return replayed({
      parties: 3,
      self: 1,
      play: (index, link) => play(index, shares[index], request, link),
      check: (result, honest) => assert.deepEqual(result, honest, 'An altered message changed the result.'),
    });
  },
});

/** As party 1 sees a change among parties 0 to `parties` − 1. It follows a set-up among those `before`. */
const changeMessages = (operation, before, parties, newcomers, cases = 0) => ({
  name: `threshold messages, ${operation}`,
  kind: 'ThresholdMessage',
  cases,
  async prepare() {
    const shares = await Group.sharesOf(...before);
    const change = changeOf(
      shares,
      operation,
      membersOf(...Array(parties).keys()),
      newcomers && { newcomers },
    );
    return replayed({
      parties,
      self: 1,
      play: (index, link) =>
        play(index, newcomers?.includes(index) ? undefined : shares[index], change, link),
      check: (result, honest) => assert.deepEqual(result, honest, 'An altered message changed the result.'),
    });
  },
});

export const targets = [
  {
    name: 'threshold share',
    kind: 'ThresholdShare',
    cases: 10,
    prepare: async () => ({
      // A refresh saves two epochs, and then one.
      samples: [...(await playAll(await setUp(), { operation: 'refresh' }))[0].saved, format1('pending')[0]],
      mutate: sealedMutator(),
      check: (share) => Party.open({ index: 0, store: { load: async () => share.slice(), save() {} } }),
    }),
  },
  {
    name: 'exported share',
    kind: 'ExportedShare',
    cases: 10,
    async prepare() {
      const exports = await playAll(await setUp(), { operation: 'export', users });
      const shares = exports.map(({ result }) => result.shares[0]);
      return {
        samples: shares,
        mutate: sealedMutator(),
        async check(share, index) {
          await combineShares({ shares: shares.with(index, share) });
          assert.deepEqual(new Uint8Array(share), shares[index], 'An altered share gave a key.');
        },
      };
    },
  },
  messages({ operation: 'setup' }, 20),
  messages({ operation: 'refresh' }),
  changeMessages('rebuild', [0, 1, 2], 3, [1], 10),
  changeMessages('add', [0, 2, 3], 4, [1]),
  changeMessages('remove', [0, 1, 2, 3], 3),
  messages({ operation: 'public-key', users }),
  messages({ operation: 'export', users }),
  messages({ operation: 'sign', users, digests: [new Uint8Array(32).fill(7)] }),
];
