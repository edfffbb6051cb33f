// Honest parties get shares of the reference's outputs, in messages of the documented lengths.

import { MAX_MESSAGE_BYTES } from 'pqveil/mpc';
import { describe, expect, test } from 'vitest';
import { hex, withStuckRandomness } from '../support/checks.js';
import { withSeed } from '../support/constant-time/traced-module.js';
import { bodiesOf, lengthOf, PREFIX_BYTES } from './support/layout.js';
import {
  CIRCULANT,
  connect,
  evaluate,
  evaluating,
  FIXED,
  inputsOf,
  isOprf,
  PROTOCOLS,
  prfOf,
  share,
} from './support/parties.js';
import * as reference from './support/reference.js';
import { times, unpack } from './support/vectors.js';

/** A prime, so that an input in the wrong place of a block or a piece gives another output. */
const DISTINCT_INPUTS = 37;

/** Around a byte of a plane (8), an extension's piece (32 or 64), a block (128) and a draw of trits (640). */
const COUNTS = { f2f3: [1, 7, 8, 9, 64, 65, 128, 129], f3f2: [1, 32, 33, 129, 641], garbled: [1, 9, 65] };

const pairs = {};
for (const protocol of PROTOCOLS)
  pairs[protocol] = await withSeed(protocol, async () => connect(await prfOf(protocol)));

async function expectReference(pair, counts) {
  const { prf, keys } = pair;
  const inputs = inputsOf(prf, Math.min(DISTINCT_INPUTS, Math.max(...counts)));
  const expected = reference.evaluate(prf, keys, inputs).map(hex);
  for (const count of counts) {
    const repeated = (list) => times(count, (index) => list[index % list.length]);
    pair.takeSent();
    const [first, second] = await Promise.all(evaluating(pair, share(prf, repeated(inputs))));
    expect(first).toHaveLength(isOprf(prf) ? 0 : count);
    const sum = (output, index) => reference.sum(reference.shapeOf(prf).q, [first[index], output]);
    expect((isOprf(prf) ? second : second.map(sum)).map(hex)).toEqual(repeated(expected));
    expect(pair.sent.map((messages) => messages.map(({ length }) => length))).toEqual(
      bodiesOf(prf, count).map((bodies) => bodies.map(lengthOf)),
    );
  }
}

test.each(FIXED)('the shares of %s add up to the reference', (protocol) =>
  expectReference(pairs[protocol], COUNTS[protocol]),
);

describe.each(CIRCULANT)('%s gives the reference', (protocol) => {
  // An input has 17 bytes, so a piece ends inside the 121st.
  test('at a prime n', () => expectReference(pairs[protocol], [1, 8, 9, 120, 121]));

  test.each([
    [16, 16],
    [63, 7],
  ])('at n = %i and t = %i', async (n, t) =>
    expectReference(await connect(await prfOf(protocol, { n, t })), [1, 9]),
  );
});

test('the largest n works', async () => {
  const pair = await connect(await prfOf('circulant-oprf2', { n: 2048, t: 5 }));
  const inputs = inputsOf(pair.prf, 1);
  expect(await evaluate(pair, inputs)).toEqual(pair.prf.evaluate({ keys: pair.keys, inputs }));
});

test('no message of a full batch is over the limit, at any size', async () => {
  const sizes = times(2033, (index) => ({ n: 16 + index, t: 16 + index }));
  const prfs = [
    ...FIXED.map((protocol) => prfOf(protocol)),
    ...CIRCULANT.flatMap((protocol) => sizes.map((size) => prfOf(protocol, size))),
  ];
  const lengths = (await Promise.all(prfs)).flatMap((prf) =>
    bodiesOf(prf, prf.maxBatch).flat().map(lengthOf),
  );
  expect(Math.max(...lengths)).toBeLessThanOrEqual(MAX_MESSAGE_BYTES);
});

/** Two messages with a pad in common would agree in long stretches. Zeros do not count: an extension has 18 in a row. */
function expectUnrelated(first, second) {
  for (const [index, message] of first.flat().entries()) {
    const [a, b] = [message, second.flat()[index]].map((bytes) => bytes.subarray(PREFIX_BYTES));
    let [stretch, longest] = [0, 0];
    for (let at = 0; at < a.length; at++) {
      stretch = a[at] === b[at] && a[at] !== 0 ? stretch + 1 : 0;
      longest = Math.max(longest, stretch);
    }
    expect(longest).toBeLessThan(8);
  }
}

describe.each(PROTOCOLS)('under %s', (protocol) => {
  const pair = pairs[protocol];
  const { prf, keys } = pair;
  const [input] = inputsOf(prf, 1);

  async function run(each, shared) {
    each.takeSent();
    const outputs = await Promise.all(evaluating(each, shared));
    return { shares: isOprf(prf) ? [] : outputs.flat().map(hex), sent: each.takeSent() };
  }

  function expectFresh(first, second) {
    expectUnrelated(first.sent, second.sent);
    expect(first.shares.filter((output) => second.shares.includes(output))).toEqual([]);
  }

  test('two calls on the same shares have nothing in common, even if the randomness is stuck', async () => {
    const shared = share(prf, [input, input]);
    // The earlier tests' work has this call switch f3f2 to silent transfers, which takes a message more.
    await run(pair, shared);
    expectFresh(await run(pair, shared), await run(pair, shared));
    await withStuckRandomness(async () => expectFresh(await run(pair, shared), await run(pair, shared)));
  });

  if (['f2f3', 'circulant-oprf2'].includes(protocol))
    test('nor have two sessions under the same keys', async () => {
      const [first, second, shared] = [
        await connect(prf, keys),
        await connect(prf, keys),
        share(prf, [input]),
      ];
      expectUnrelated(first.opened, second.opened);
      expectFresh(await run(first, shared), await run(second, shared));
    });

  if (!isOprf(prf))
    test("each party's shares of one output look uniform", async () => {
      const { t, q } = reference.shapeOf(prf);
      const shared = share(prf, [input]).map(({ inputs }) => ({ inputs: times(48, () => inputs[0]) }));
      for (const shares of await withSeed('uniform', () => Promise.all(evaluating(pair, shared)))) {
        const vectors = shares.map((bytes) => unpack(q, bytes, t));
        const expected = shares.length / q;
        const cells = times(t, (i) =>
          times(q, (value) => vectors.filter((y) => y[i] === value).length),
        ).flat();
        const chiSquared = cells.reduce((total, cell) => total + (cell - expected) ** 2 / expected, 0);
        const freedom = t * (q - 1);
        expect(Math.abs(chiSquared - freedom)).toBeLessThan(5 * Math.sqrt(2 * freedom));
        expect(new Set(shares.map(hex)).size).toBe(shares.length);
      }
    });
});
