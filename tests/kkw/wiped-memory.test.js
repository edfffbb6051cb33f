import * as kkw from 'pqveil/kkw';
import { describe, test } from 'vitest';
import { stream } from '../support/transcript.js';
import { expectNoSigningResidue, expectWipedBy, seedOf } from '../support/wiping.js';

describe('nothing is left of', () => {
  test('a key or a signing under kkw1-fast', () => expectNoSigningResidue(kkw.SigningKey, 'kkw1-fast'));
});

describe('a secret is found while it is live, and not afterwards:', () => {
  test("a KKW key's seed and preimage", async () => {
    const key = await kkw.SigningKey.generate();
    const fields = { header: key.toBytes().subarray(0, 3), seed: seedOf(key) };
    await expectWipedBy(() => key.dispose(), [seedOf(key), stream('pqveil/1/kkw/key', fields, 'x')(16)]);
  });
});
