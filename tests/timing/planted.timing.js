// The test must find a leak that is planted in the shipped `pqveil/oprf`: one key bit delays the call.

import { init, OprfKey } from 'pqveil/oprf';
import { expect, test } from 'vitest';
import { drawing, measure, microseconds } from './measure.js';
import { loadWithLeak } from './plant.js';
import { compare, T_LIMIT } from './statistics.js';

const turns = await loadWithLeak('oprf', init, 'evaluate');
const operation = {
  prepare: (secret) => drawing(secret, () => OprfKey.generate({ mode: 'aes' })),
  run: (key) => key.evaluate('input'),
};

async function nanosecondsPerTurn() {
  const key = await operation.prepare(new Uint8Array(32).fill(1));
  turns.value = 1_000_000;
  const times = Array.from({ length: 30 }, () => {
    const start = process.hrtime.bigint();
    operation.run(key);
    return Number(process.hrtime.bigint() - start);
  });
  return Math.min(...times) / turns.value;
}

async function largestT(count) {
  turns.value = count;
  const { t, median } = compare(await measure(operation));
  const delay = microseconds(count * (await nanosecondsPerTurn()));
  console.log(`planted delay of ${delay}: |t| = ${t.toFixed(1)} in calls of ${microseconds(median)}`);
  return t;
}

test('the patch alone shows nothing', async () => {
  expect(await largestT(0)).toBeLessThan(T_LIMIT);
});

test('a planted leak is found, and is then made smaller until it is not', async () => {
  let count = 2048;
  expect(await largestT(count)).toBeGreaterThan(T_LIMIT);
  do count /= 4;
  while (count >= 1 && (await largestT(count)) > T_LIMIT);
});
