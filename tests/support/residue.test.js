import * as picnic from 'pqveil/picnic';
import { describe, expect, test } from 'vitest';
import { memories } from './memory.js';
import { ALLOCATOR_WORDS, newResidue } from './residue.js';
import { expectNoResidue } from './wiping.js';

describe('the search for residue', () => {
  test('finds an expanded key that was not disposed of', async () => {
    await expect(expectNoResidue(() => picnic.SigningKey.generate())).rejects.toThrow(/less than or equal/);
  });

  test.each([
    ['16 packed bytes', Buffer.from('a planted secret')],
    ['unpacked nibbles', Buffer.from([3, 9, 0, 12, 7, 1, 15, 4, 8, 2, 11, 6, 0, 13, 5, 10])],
  ])('finds %s below the scrubbed stack', async (_, secret) => {
    await picnic.init();
    newResidue();
    const place = Buffer.from(memories[0].buffer, 4096, secret.length);
    place.set(secret);
    expect(newResidue().length).toBeGreaterThan(ALLOCATOR_WORDS);
    place.fill(0);
  });
});
