// Times an operation on a fixed secret and on random ones, in a random order.

import { randomBytes, randomInt } from 'node:crypto';
import { expect, test } from 'vitest';
import { withoutHedge } from '../support/hedge.js';
import { compare, resolution, T_LIMIT } from './statistics.js';

const CPU_SECONDS = Number(process.env.PQVEIL_TIMING_SECONDS ?? 4);
/** The first samples are dropped: the engine is still compiling. */
const WARM_UP = 0.15;
const FEWEST_SAMPLES = 120;

/** Longer calls are often interrupted, so the processor's time, which is coarser, serves them better than the clock's. */
const LONG_NANOSECONDS = 1e6;

function cpuNanoseconds() {
  const { user, system } = process.cpuUsage();
  return 1000 * (user + system);
}

/** Runs `action` with `secret` as its randomness, so that a key or a seed becomes that secret. */
export async function drawing(secret, action) {
  crypto.getRandomValues = (array) => {
    array.set(secret.subarray(0, array.length));
    return array;
  };
  try {
    return await withoutHedge(action);
  } finally {
    delete crypto.getRandomValues;
  }
}

/**
 * The nanoseconds that `run(await prepare(secret))` took, for secrets of all zeros and for random ones. Both classes
 * are prepared afresh by the same steps. Whatever `prepare` gave is then disposed of, which empties the key cache.
 */
export async function measure({ secretBytes = 64, prepare, run }) {
  const samples = [];
  const end = cpuNanoseconds() + 1e9 * CPU_SECONDS;
  while (samples.length < FEWEST_SAMPLES || cpuNanoseconds() < end) {
    const isRandom = randomInt(2);
    const secret = randomBytes(secretBytes).map((byte) => byte & -isRandom);
    const input = await prepare(secret);
    const [cpuStart, start] = [cpuNanoseconds(), process.hrtime.bigint()];
    await run(input);
    const clock = Number(process.hrtime.bigint() - start);
    samples.push({ isRandom, clock, cpu: cpuNanoseconds() - cpuStart });
    input.dispose?.();
  }
  const kept = samples.slice(WARM_UP * samples.length);
  const time = kept.every(({ clock }) => clock > LONG_NANOSECONDS) ? 'cpu' : 'clock';
  return [0, 1].map((wanted) =>
    kept.filter(({ isRandom }) => isRandom === wanted).map((sample) => sample[time]),
  );
}

export const microseconds = (nanoseconds) => `${Number((nanoseconds / 1000).toPrecision(2))} µs`;

/** A test that the two classes cannot be told apart. It prints how large a difference it would have seen. */
export function testTiming(name, operation) {
  test(name, async () => {
    const classes = await measure(operation);
    const { t, median } = compare(classes);
    expect(t).toBeLessThan(T_LIMIT);
    const found = `|t| = ${t.toFixed(1)} over ${classes.flat().length} calls of ${microseconds(median)}`;
    console.log(`${name}: ${found}; it would see ${microseconds(resolution(classes))}`);
  });
}
