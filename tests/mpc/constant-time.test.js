// No branch, address or division in the shipped `pqveil/mpc` may depend on a key share, an input, a mask or a choice.
// A trace holds the work of both parties.

import { init, KeyShare } from 'pqveil/mpc';
import { describe, expect, test } from 'vitest';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { holdingHooks } from '../support/constant-time/held-fields.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { connect, evaluate, isOprf, PROTOCOLS, prfOf } from './support/parties.js';
import { keyCandidates } from './support/reference.js';

const CHOOSE = 'pqveil_schemes::blocks::ot::extension::Receiver::correlate';

/**
 * Public values that steer are held still. The greetings and the first field reach ML-KEM's ρ, which is sent. The
 * others make the check's key and the matrix of silent transfers, which anyone can compute from the messages.
 */
const HELD = [
  'ot/receiver seed',
  'ot/extension trees',
  'ot/extension batch',
  'ot/extension corrections',
  'mpc/call session',
];

const traced = await loadTraced('mpc', init, {
  heapBytes: 32 << 20,
  hooks: holdingHooks(HELD, (...range) => traced.bytes(...range), ['greetings']),
});

/** How many singular candidates the second OPRF discards is not secret, so these keys discard none. */
async function keysFor(prf, count) {
  const keys = [];
  while (keys.length < count) {
    const key = await KeyShare.generate({ prf });
    if (keyCandidates(key).length === 1) keys.push(key);
  }
  return keys;
}

describe.each(PROTOCOLS)('under %s, whatever the key and the inputs', async (protocol) => {
  const prf = await prfOf(protocol, { n: 67, t: 33 });
  const keys = await withSeed(protocol, () => keysFor(prf, 4));
  const cases = times(2, (run) => ({
    keys: keys.slice(2 * run, 2 * run + (isOprf(prf) ? 1 : 2)),
    data: times(2, (index) => new Uint8Array(20).fill(255 * run - index)),
  }));
  const hashed = ({ data }) => data.map((each) => prf.hashInput(each));
  const plain = (each) => Buffer.concat(prf.evaluate({ keys: each.keys, inputs: hashed(each) }));
  // This also expands the public matrices.
  const expected = cases.map(plain);

  test('the plain function is alike', async () => {
    expectConstantTime(await traced.traces(cases, { run: plain }));
  });

  // A traced opening is slow, and the OPRFs are made of the same steps as `circulant`.
  if (isOprf(prf)) return;

  test('a session is alike', async () => {
    async function open(each) {
      each.pair = await connect(prf, each.keys);
      return Buffer.concat(each.pair.opened.flat());
    }
    expectConstantTime(await traced.traces(cases, { run: open }), CHOOSE);

    const run = async (each) => Buffer.concat(await evaluate(each.pair, hashed(each)));
    const calls = await traced.traces(cases, { run });
    expect(calls.map(({ result }) => result)).toEqual(expected);
    expectConstantTime(calls, CHOOSE);
  });

  // It reaches silent transfers soonest, and `f2f3` gets them by the same steps.
  if (protocol !== 'f3f2') return;

  test('a call over silent transfers is alike', async () => {
    async function prepare(each) {
      await evaluate(each.pair, Array(512).fill(prf.hashInput('')));
      return each;
    }
    const run = async (each) => Buffer.concat(await evaluate(each.pair, hashed(each)));
    const calls = await traced.traces(cases, { prepare, run });
    expect(calls.map(({ result }) => result)).toEqual(expected);
    expectConstantTime(calls, 'pqveil_schemes::blocks::ot::silent::trees::descend');
  }, 60_000);
});
