import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { describe, test } from 'vitest';
import { expectNoResidue } from '../support/wiping.js';

const message = 'message';

describe('nothing is left of', () => {
  test('which member signed for a ring', async () => {
    const keys = [await sign.SigningKey.generate(), await sign.SigningKey.generate()];
    const ring = await Ring.from(keys.map(({ publicKey }) => publicKey));
    await expectNoResidue(() => ring.sign({ key: keys.pop(), message }));
  });
});
