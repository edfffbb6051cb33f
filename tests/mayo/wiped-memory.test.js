import * as mayo from 'pqveil/mayo';
import { describe, test } from 'vitest';
import { expectNoSigningResidue, expectWipedBy, oilColumn, seedOf } from '../support/wiping.js';

describe('nothing is left of', () => {
  test('a key or a signing under mayo5', () => expectNoSigningResidue(mayo.SigningKey, 'mayo5'));
});

describe('a secret is found while it is live, and not afterwards:', () => {
  test("a MAYO key's seed and oil space", async () => {
    const key = await mayo.SigningKey.generate({ scheme: 'mayo1' });
    await expectWipedBy(() => key.dispose(), [seedOf(key), oilColumn(seedOf(key), 8)]);
  });
});
