// Seeded randomness, for the mutations and for the package itself, so that a seed fixes the corpus too.

import { createCipheriv, createHash } from 'node:crypto';
import { withoutHedge } from '../support/hedge.js';

export class Random {
  #stream;

  constructor(...labels) {
    const key = createHash('sha256').update(labels.join('\n')).digest();
    this.#stream = createCipheriv('aes-256-ctr', key, Buffer.alloc(16));
  }

  bytes = (length) => this.#stream.update(Buffer.alloc(length));
  below = (bound) => (bound > 0 ? this.bytes(4).readUInt32LE() % bound : 0);
  oneIn = (odds) => this.below(odds) === 0;
  pick = (choices) => choices[this.below(choices.length)];
}

/** Runs `work` while `crypto.getRandomValues` draws from `bytes(length)`. */
export async function withSource(bytes, work) {
  const before = Object.getOwnPropertyDescriptor(crypto, 'getRandomValues');
  crypto.getRandomValues = (array) => {
    array.set(bytes(array.length));
    return array;
  };
  try {
    return await withoutHedge(work);
  } finally {
    if (before) Object.defineProperty(crypto, 'getRandomValues', before);
    else delete crypto.getRandomValues;
  }
}

/** A runner under which every draw is the same, so that one side of a recorded exchange can be played again. */
export function repeatable() {
  const draw = crypto.getRandomValues(new Uint8Array(256));
  return (work) => withSource((length) => draw.subarray(0, length), work);
}
