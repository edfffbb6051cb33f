import * as picnic from 'pqveil/picnic';
import { describe, test } from 'vitest';
import { expectNoSigningResidue, expectWipedBy, seedOf } from '../support/wiping.js';

describe('nothing is left of', () => {
  test('a key or a signing under picnic-l1-ur', () =>
    expectNoSigningResidue(picnic.SigningKey, 'picnic-l1-ur'));
});

describe('a secret is found while it is live, and not afterwards:', () => {
  test("a Picnic key's LowMC key", async () => {
    const key = await picnic.SigningKey.generate();
    await expectWipedBy(() => key.dispose(), [seedOf(key).subarray(0, 16)]);
  });
});
