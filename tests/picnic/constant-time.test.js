// No branch, address or division in the shipped `pqveil/picnic` may depend on a secret.

import { init, SigningKey } from 'pqveil/picnic';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { distinct, expectConstantTime } from '../support/constant-time/expectations.js';
import { testKeys } from '../support/constant-time/standard-keys.js';
import { loadTraced } from '../support/constant-time/traced-module.js';
import { ABSORB } from '../support/constant-time/zeroed-fields.js';
import { picnicLayout, picnicParams } from './support/picnic.js';

/** The challenge hashes the output shares, two kinds of commitment, the public key and the salt, all public. */
const PUBLIC_PARTS = 5;
/** The length of the output shares, by which the first part is known. */
let sharesBytes;
let partsLeft = 0;

/** Makes all signatures of a message meet the same challenge. */
function zeroPublicParts(_sponge, address, length) {
  if (length === sharesBytes) partsLeft = PUBLIC_PARTS;
  if (partsLeft === 0) return;
  partsLeft--;
  traced.bytes(address, length).fill(0);
}

const traced = await loadTraced('picnic', init, {
  heapBytes: 16 << 20,
  hooks: { [ABSORB]: zeroPublicParts },
});

// Each level and each transform once.
describe.each([
  ['picnic-l1-fs', 4],
  ['picnic-l3-ur', 2],
  ['picnic-l5-fs', 2],
])('%s', (scheme, count) => {
  // LowMC's constants are public, and are made once, before anything is traced.
  beforeAll(async () => (await SigningKey.generate({ scheme })).dispose());
  const keys = testKeys(traced, SigningKey, { scheme, count });

  test('signs alike with every key, given the plaintext and the challenge', async () => {
    const { repetitions, block } = picnicParams(scheme);
    sharesBytes = 3 * repetitions * block;
    const traces = await traced.traces(keys, {
      // A key is drawn as the LowMC key and then the plaintext, which is public and chooses the circuit's constants.
      prepare({ raw }) {
        vi.spyOn(crypto, 'getRandomValues').mockImplementationOnce((array) => {
          array.fill(1).set(raw.subarray(1, 1 + block));
          return array;
        });
        return SigningKey.generate({ scheme });
      },
      run: (key) => key.sign({ message: 'message' }),
    });
    const { challenge } = picnicLayout(scheme, traces[0].result).head;
    expect(distinct(traces.map(({ result }) => result.subarray(0, challenge.length)))).toBe(1);
    expectConstantTime(traces);
  });
});
