// Stored states that are changed and sealed again. The seal has no secret, so it stops only accidents.
import { Credential } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { flipped, refusal, withByte } from '../support/checks.js';
import { stream } from '../support/transcript.js';
import { issued, KINDS } from './support/blind.js';

const [KIND, SEED, BLINDED, CHECKSUM_BYTES] = [1, 11, 43, 8];

/** Set in the stage's byte of a Privacy Pass credential. */
const PRIVACY_PASS_BIT = 7;

describe.each([...KINDS.map((kind) => ['mayo1-fast', kind]), ['rain-mayo1-fast', 'conservative']])(
  'a %s %s credential',
  async (scheme, kind) => {
    const { publicKey, message, pending, waiting, response, credential } = await issued({ scheme, kind });
    const stored = credential.toBytes();
    const stage = BLINDED + pending.request.length - SEED;
    const owner = stream('pqveil/1/blind/key', { key: publicKey.toBytes() }, 'digest')(32);

    function resealed(bytes) {
      const content = bytes.subarray(0, -CHECKSUM_BYTES);
      const checksum = stream('pqveil/1/seal', { owner, content }, 'checksum')(CHECKSUM_BYTES);
      return Credential.fromBytes(Buffer.concat([content, checksum]), { publicKey });
    }

    test('loads if nothing was changed', async () => {
      expect(publicKey.verify({ token: (await resealed(stored)).show(), message })).toBe(true);
    });

    test('does not load with a false answer, or with none', async () => {
      const endOfAnswer = stage + response.length - 3;
      await refusal(() => resealed(flipped(stored, 8 * endOfAnswer)), 'malformed');
      await refusal(() => resealed(withByte(waiting, KIND, stored[KIND])), 'malformed');
    });

    // Its answer still fits its request. A proof of a false statement would not be zero-knowledge.
    test('makes no proof from another seed', async () => {
      const loaded = await resealed(flipped(stored, 8 * SEED));
      await refusal(() => loaded.show(), 'malformed');
    });

    if (kind !== 'conservative') {
      // That would be a second proof on its tree.
      test('makes no proof as another kind', async () => {
        const loaded = await resealed(flipped(stored, 8 * stage + PRIVACY_PASS_BIT));
        await refusal(() => loaded.show(), 'malformed');
      });
    }

    if (kind === 'traceable') {
      test('does not load at a stage past the last', async () => {
        const shown = await resealed(stored);
        shown.show();
        await refusal(() => resealed(withByte(shown.toBytes(), stage, 3)), 'malformed');
      });
    }
  },
);
