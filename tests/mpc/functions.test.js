// The plain functions, their inputs and their keys, against the reference.

import { KeyShare } from 'pqveil/mpc';
import { describe, expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { withSeed } from '../support/constant-time/traced-module.js';
import { CIRCULANT, inputsOf, keysOf, PROTOCOLS, prfOf } from './support/parties.js';
import * as reference from './support/reference.js';
import { pack, times } from './support/vectors.js';

async function expectReference(prf, inputs) {
  const keys = await keysOf(prf);
  expect(prf.evaluate({ keys, inputs }).map(hex)).toEqual(reference.evaluate(prf, keys, inputs).map(hex));
}

describe.each(PROTOCOLS)('%s', (protocol) => {
  test('equals the reference on hashed inputs, constant ones and unit vectors', async () => {
    const prf = await prfOf(protocol);
    const { n, p } = reference.shapeOf(prf);
    const constants = times(p, (value) => times(n, () => value));
    const units = [0, 63, 64, n - 1].map((place) => times(n, (i) => Number(i === place)));
    await expectReference(prf, [...inputsOf(prf, 4), ...[...constants, ...units].map((x) => pack(p, x))]);
  });

  test('hashes data as the reference does', async () => {
    const prf = await prfOf(protocol);
    for (const data of ['', 'a', 'zoë 🔑', new Uint8Array(200).fill(255)])
      expect(prf.hashInput(data)).toEqual(reference.hashInput(prf, data));
  });

  test('splits an input into fresh shares that add up to it', async () => {
    const prf = await prfOf(protocol);
    const input = prf.hashInput('a');
    const splits = times(3, () => prf.split(input));
    for (const shares of splits) expect(reference.sum(reference.shapeOf(prf).p, shares)).toEqual(input);
    expect(new Set([input, ...splits.flat()].map(hex)).size).toBe(7);
  });
});

test.each([
  [16, 16],
  [17, 1],
  [64, 64],
  [65, 65],
  [255, 129],
  [2048, 3],
])('the circulant function equals the reference at n = %i and t = %i', async (n, t) => {
  // The reference's elimination is slow at the largest size.
  for (const protocol of n < 2048 ? CIRCULANT : ['circulant']) {
    const prf = await prfOf(protocol, { n, t });
    await expectReference(prf, inputsOf(prf, 3));
  }
});

// Xⁿ + 1 has one factor at 16, two at 19, and many at 21 and 63, where most candidates are singular.
test.each([16, 19, 21, 24, 63])(
  "the second OPRF's key is the first candidate of full rank at n = %i",
  async (n) => {
    const prf = await prfOf('circulant-oprf2', { n, t: n });
    const keys = await withSeed(n, () => Promise.all(times(16, () => KeyShare.generate({ prf }))));
    const inputs = inputsOf(prf, 2);
    for (const key of keys)
      expect(prf.evaluate({ keys: [key], inputs })).toEqual(reference.evaluate(prf, [key], inputs));
    expect(keys.some((key) => reference.keyCandidates(key).length > 1)).toBe(true);
  },
);

test('the reference knows a singular circulant matrix', () => {
  const hasFullRank = (...column) => reference.hasFullRank(reference.circulant(Uint8Array.from(column)));
  // X³ + X + 1 divides X⁷ + 1, and X² + X + 1 does not.
  expect([hasFullRank(1, 1, 0, 1, 0, 0, 0), hasFullRank(1, 1, 1, 0, 0, 0, 0)]).toEqual([false, true]);
});
