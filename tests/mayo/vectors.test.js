import { createHash } from 'node:crypto';
import { SigningKey, VerifyingKey } from 'pqveil/mayo';
import { describe, expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { nistDrbg, readEntries } from '../support/known-answers.js';
import { MAYO_SCHEMES, MAYO_SIZES } from './support/mayo.js';

/** The SHA-256 of each set's first entry, as the MAYO team publishes them in PQCMayo/MAYO-C. */
const OFFICIAL_DIGESTS = {
  mayo1: '860cb113d7f5d7c8cb34d8f2a4845eea3480d6a0add3c8aada3186061c9e1288',
  mayo2: 'fd06cbf912ccf0d146760cb539149d536ac52c73192ad2fcd7957a3bc844cb69',
  mayo3: 'c53b5f752f39b23b10d0e173f5853549e2e80716e0257633407871c9950b990f',
  mayo5: '4bfe37eca0e02b69c3c41da84023f414c9a5b54df104da0792cea54facbc6d94',
};

const upperHex = (bytes) => hex(bytes).toUpperCase();
const unhex = (text) => Buffer.from(text, 'hex');

/** The entry that NIST's generator would write. */
async function makeEntry(scheme, count, seed, message) {
  const draw = nistDrbg(seed);
  const key = await SigningKey.fromRaw({ scheme, bytes: draw(MAYO_SIZES[scheme].secretKey) });
  const signature = key.sign({ message, randomizer: draw(MAYO_SIZES[scheme].secretKey) });
  return {
    count,
    seed: upperHex(seed),
    mlen: String(message.length),
    msg: upperHex(message),
    pk: upperHex(key.publicKey.toRaw()),
    sk: upperHex(key.toRaw()),
    smlen: String(signature.length + message.length),
    sm: upperHex(signature) + upperHex(message),
  };
}

describe.each(MAYO_SCHEMES)('%s', (scheme) => {
  test('regenerates the official first entry', async () => {
    const draw = nistDrbg(Uint8Array.from({ length: 48 }, (_, index) => index));
    const entry = await makeEntry(scheme, '0', draw(48), draw(33));
    const lines = Object.entries(entry).map(([name, value]) => `${name} = ${value}\n`);
    expect(createHash('sha256').update(lines.join('')).digest('hex')).toBe(OFFICIAL_DIGESTS[scheme]);
  });

  test('reproduces and verifies the vectors', async ({ skip }) => {
    const { secretKey, signature: length } = MAYO_SIZES[scheme];
    const entries = readEntries(`mayo-round3/PQCsignKAT_${secretKey}_MAYO_${scheme.at(-1)}.rsp`) ?? skip();
    expect(entries.length).toBeGreaterThan(0);
    for (const entry of entries) {
      const message = unhex(entry.msg);
      expect(await makeEntry(scheme, entry.count, unhex(entry.seed), message)).toEqual(entry);
      const publicKey = await VerifyingKey.fromRaw({ scheme, bytes: unhex(entry.pk) });
      expect(publicKey.verify({ signature: unhex(entry.sm).subarray(0, length), message })).toBe(true);
    }
  });
});
