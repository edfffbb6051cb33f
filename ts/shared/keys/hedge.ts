import { withRandomness } from './secret.ts';

/** Tells steps apart where the clocks stand still, as they do during a request on some serverless hosts. */
let steps = 0;

/**
 * Like `withRandomness()`, for a step of a protocol that must never be played twice on the same coins. A restored
 * virtual machine can repeat its random source, so the time is mixed in. That makes the bytes differ, but not secret,
 * and `use` must hash them.
 */
export function withHedgedRandomness<T>(use: (randomness: Uint8Array) => T): T {
  return withRandomness((randomness) => {
    const moment = Float64Array.of(Date.now(), performance.now(), ++steps);
    for (const [index, byte] of new Uint8Array(moment.buffer).entries()) randomness[index] ^= byte;
    return use(randomness);
  });
}
