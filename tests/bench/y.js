// Y, the unit of every target: the time node:crypto takes to hash 1 MiB with SHAKE128.

import { createHash, randomBytes } from 'node:crypto';

const input = randomBytes(2 ** 20);

/** A few measurements of Y, in milliseconds. */
export function sampleY() {
  return Array.from({ length: 4 }, () => {
    const start = performance.now();
    createHash('shake128').update(input).digest();
    return performance.now() - start;
  });
}
