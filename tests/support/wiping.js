// No module may keep a secret, in any form, once it is disposed of or its call has ended.

import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { isInMemory } from './memory.js';
import { ALLOCATOR_WORDS, newResidue } from './residue.js';

export const seedOf = (key) => key.toBytes().slice(3, -8);
export const dispose = (...holders) => holders.forEach((holder) => void holder.dispose());

/** `warmUp` loads the module and fills its caches of public values, with other secrets. `use` must then add nothing. */
export async function expectNoResidue(use, warmUp = use) {
  await warmUp();
  newResidue();
  await use();
  expect(newResidue().length).toBeLessThanOrEqual(ALLOCATOR_WORDS);
}

/** Generates a key, signs with it, reads it from text and disposes of it. */
export const expectNoSigningResidue = (SigningKey, scheme) =>
  expectNoResidue(async () => {
    const key = await SigningKey.generate({ scheme });
    key.sign({ message: 'message' });
    dispose(await SigningKey.fromText(key.toText()), key);
  });

/** The secrets are found while they are live, and not after `end()`. */
export async function expectWipedBy(end, secrets) {
  expect(secrets.map(isInMemory)).toEqual(secrets.map(() => true));
  await end();
  expect(secrets.filter(isInMemory)).toEqual([]);
}

/** The start of the first column of an oil space of even dimension `o`, an element to a byte, as a key holds it. */
export function oilColumn(seed, o) {
  const oil = createHash('shake256', { outputLength: 512 }).update(seed).digest().subarray(16);
  return Uint8Array.from({ length: 64 }, (_, row) => oil[(o / 2) * row] & 15);
}
