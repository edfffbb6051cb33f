// No branch, address or division in the shipped `pqveil/threshold` may depend on a share, a seed or a nonce.
// A trace holds the work of all three parties.

import { combineShares, init } from 'pqveil/threshold';
import { expect, test } from 'vitest';
import { distinct, expectConstantTime } from '../support/constant-time/expectations.js';
import { loadTraced } from '../support/constant-time/traced-module.js';
import { variations } from '../support/constant-time/tracer/trace.js';
import { changeOf } from './support/changes.js';
import { digestOf, join, readShare, VECTOR_BYTES, writeShare } from './support/formats.js';
import { Group, membersOf } from './support/group.js';
import { EXPORT, expectFailure, REFRESH, SETUP, SIGN, Trio } from './support/trio.js';

/** The compiler gives these a `select` on a secret carry. The tracer reports that as control, though it is no branch. */
const SELECTING = [
  'k256::arithmetic::scalar::Scalar::mul',
  'crypto_bigint::modular::safegcd::SignedInt<_>::lincomb_int',
];
const LAST_SIGNING_ROUND = 22;

const traced = await loadTraced('threshold', init);

/** A random master key, and another whose three components are all 0, all 2 and all 4095. */
const extremes = [
  [0, 0],
  [2, 0],
  [255, 15],
].map((entry) => Buffer.alloc(VECTOR_BYTES, Buffer.from(entry)));
const keys = [
  (await Trio.setUp()).shares,
  (await Trio.setUp()).shares.map((share, party) =>
    writeShare(party, {
      ...readShare(share).current,
      components: extremes,
      digest: digestOf(party, extremes[party]),
    }),
  ),
];

function expectBranchFree(traces) {
  expect(distinct(traces.map(({ result }) => result))).toBe(traces.length);
  expect(traces[0].count('calls', 'k256::arithmetic::mul::lincomb')).toBeGreaterThan(0);
  for (const name of SELECTING) expect(traces[0].count('branches', name)).toBe(0);
  const isKnown = ([name, aspects]) => SELECTING.includes(name) && String(aspects) === 'control';
  expect(Object.entries(variations(traces)).filter((entry) => !isKnown(entry))).toEqual([]);
}

test.each([
  ['set-up', SETUP, [[], [], []]],
  ['refresh', REFRESH, keys],
])('every %s is alike', async (_, request, stored) => {
  async function run(trio) {
    await trio.run(request);
    return trio.shares[0];
  }
  expectConstantTime(await traced.traces(stored, { prepare: Trio.open, run }));
});

test('a rebuild, an addition and a removal are alike', async () => {
  const steps = [
    ['rebuild', membersOf(0, 1, 2), { newcomers: [1] }],
    ['add', membersOf(0, 1, 2, 3), { newcomers: [3] }],
    ['remove', membersOf(0, 2, 3)],
  ];
  async function run(group) {
    for (const step of steps) await group.run(changeOf(group.shares, ...step));
    return group.shares[0];
  }
  expectConstantTime(await traced.traces(keys, { prepare: (shares) => Group.open(shares, 4), run }));
});

test('a key is derived, exported and combined alike, whatever the master key', async () => {
  async function run(trio) {
    const results = await trio.run(EXPORT);
    return (await combineShares({ shares: results.map(({ shares }) => shares[0]) })).secretKey;
  }
  expectBranchFree(await traced.traces(keys, { prepare: Trio.open, run }));
});

// What follows that message works on the public signature, and branches on whether s is high.
test('signing is alike up to its last message, whatever the master key and the nonce', async () => {
  async function run(trio) {
    const alter = ({ round }) => (round === LAST_SIGNING_ROUND ? new Uint8Array() : undefined);
    for (const outcome of await trio.attempt(SIGN, { alter })) expectFailure(outcome, 'truncated');
    return join(
      ...trio.sent.filter(({ round }) => round === LAST_SIGNING_ROUND).map(({ message }) => message),
    );
  }
  expectBranchFree(await traced.traces(keys, { prepare: Trio.open, run }));
});
