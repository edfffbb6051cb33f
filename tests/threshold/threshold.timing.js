// The compiled k256 has a `select` on a secret carry in its product of scalars, and another in its inversion. An engine
// that made branches of them would predict those better for the fixed class, whose every carry repeats.

import { combineShares } from 'pqveil/threshold';
import { drawing, testTiming } from '../timing/measure.js';
import {
  chunks,
  DIMENSION,
  EXPORTED,
  join,
  mod,
  Point,
  readShare,
  seal,
  sumOf,
  times,
  toNumber,
  toScalars,
  writeShare,
} from './support/formats.js';
import { PUBLIC_KEY, Trio } from './support/trio.js';

const epoch = readShare((await Trio.setUp()).shares[0]).current;
const heldBy = (party, values) => [values[party], values[(party + 1) % 3]];
const PAIR_BYTES = 32 + 2 * DIMENSION;

testTiming("threshold: three parties' derivation, by master key, seeds and randomness", {
  secretBytes: 3 * PAIR_BYTES + 32,
  async prepare(secret) {
    const pairs = chunks(secret.subarray(32), PAIR_BYTES);
    const seeds = pairs.map((pair) => pair.subarray(0, 32));
    const components = pairs.map((pair) => sumOf([1, Buffer.from(pair.subarray(32))]));
    // Equal seeds and components would make the user's key zero.
    components[0].writeUInt16LE(components[0].readUInt16LE() | 0x555);
    const shares = times(3, (party) =>
      // A pair's seed is numbered by the third party.
      writeShare(party, { ...epoch, seeds: times(3, (peer) => seeds[3 - party - peer]), components }),
    );
    return { trio: await Trio.open(shares), secret };
  },
  run: ({ trio, secret }) => drawing(secret, () => trio.run(PUBLIC_KEY)),
});

/** Keeps the fixed key from being zero. */
const OFFSET = toNumber(Buffer.alloc(32, 'offset'));
const exported = (components) => {
  const publicKey = Point.BASE.multiply(mod(components[0] + components[1] + components[2])).toBytes();
  return times(3, (party) =>
    seal(join(EXPORTED, [party], Buffer.alloc(16), publicKey, toScalars(heldBy(party, components)))),
  );
};

testTiming('threshold: combineShares, by key', {
  secretBytes: 96,
  prepare: (secret) => exported(chunks(secret, 32).map((bytes) => mod(toNumber(bytes) + OFFSET))),
  run: (shares) => combineShares({ shares }),
});
