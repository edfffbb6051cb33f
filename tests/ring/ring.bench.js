// Ring signatures, from a small group to ten thousand members.

import { Ring } from 'pqveil/ring';
import { SigningKey } from 'pqveil/sign';
import { context, signatureCases } from '../bench/cases.js';

/** Members who never sign. All rings share them. */
const others = [];

const nameOf = (size, profile) => `ring of ${size.toLocaleString('en-US')}, ${profile}`;

function pqveil(size, profile, targets) {
  async function create() {
    while (others.length < size - 1) others.push((await SigningKey.generate()).publicKey);
    const key = await SigningKey.generate();
    const ring = await Ring.from([key.publicKey, ...others.slice(0, size - 1)]);
    return signatureCases({
      sign: (message) => ring.sign({ key, message, context, profile }),
      verify: (signature, message) => ring.verify({ signature, message, context }),
      sizes: { ring: ring.toBytes().length },
    });
  }
  return { name: nameOf(size, profile), ours: true, targets, create };
}

export const title = 'Ring signatures';
export const hasFloors = true;
export const downloadTarget = 70_000;
export const subpath = 'pqveil/ring';
export const summarySizes = ['signature', 'ring'];

export const subjects = [
  pqveil(27, 'fast', { time: { sign: 2.5, verify: 2.5 }, size: { signature: 6_000 } }),
  pqveil(1_024, 'fast', { time: { sign: 6, verify: 6 }, size: { signature: 9_250 } }),
  pqveil(4_096, 'fast', { memory: 64 }),
  pqveil(10_240, 'fast', { growth: { from: nameOf(1_024, 'fast'), factor: 10 } }),
  pqveil(729, 'short', { size: { signature: 5_650 } }),
];
