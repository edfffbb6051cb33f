import * as sign from 'pqveil/sign';
import { describe, test } from 'vitest';
import { stream } from '../support/transcript.js';
import { expectNoSigningResidue, expectWipedBy, seedOf } from '../support/wiping.js';

const message = 'message';

describe('nothing is left of', () => {
  test.each(['am2', 'am1'])('a key or a signing under %s', (scheme) =>
    expectNoSigningResidue(sign.SigningKey, scheme),
  );
});

describe('a secret is found while it is live, and not afterwards:', () => {
  test("a signer's seed and preimage", async () => {
    const key = await sign.SigningKey.generate();
    key.sign({ message });
    const x = stream('pqveil/2/sign/key', { seed: seedOf(key) }, 'x')(24);
    await expectWipedBy(() => key.dispose(), [seedOf(key), x]);
  });
});
