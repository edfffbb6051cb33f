import { createHash } from 'node:crypto';
import { SigningKey, VerifyingKey } from 'pqveil/picnic';
import { describe, expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { nistDrbg, readEntries } from '../support/known-answers.js';
import { PICNIC_SCHEMES, picnicParams } from './support/picnic.js';

/** The SHA-256 of the signature in each set's official entry, in microsoft/Picnic. */
const OFFICIAL_DIGESTS = {
  'picnic-l1-fs': 'e85e68146d7c59890b3166443c4f5b3b95567cbfeeece6054ecff3ad3c2d0bec',
  'picnic-l1-ur': '1cdb787b769015212ec95ed002b19f9eb9aecc9f06c310e1c9b5b95666c4e71e',
  'picnic-l3-fs': '024b13dec6266079bd73f86003694c940b3ccc459ac85d5535f3e3ea5927e61d',
  'picnic-l3-ur': '10e0f96d189d71d0716775f74baac8800211d6869434a2f406331fddbddbb09f',
  'picnic-l5-fs': 'dfec212e99c754480cc14507ca7f32b609f0d3401e4a1f9b318fea6ead6194b8',
  'picnic-l5-ur': 'ed2fcfdacbf215715515a219ff82d1508c6e0a9c755b5bbe6f5a0b95ca32908e',
};

/** The LowMC ciphertexts of those entries, by the bytes of a block. The rest of a key is drawn from the seed. */
const CIPHERTEXTS = {
  16: '515486e906d9d106e5976de2740fd982',
  24: '3807c6beaf6b2c7d181d41963467ed1b8424f3caae0aea52',
  32: '498a8ac9d2f9f39574af9f1d6c57900369ce5b542c7e53f1014540042e162b3c',
};

const unhex = (text) => Buffer.from(text, 'hex');

describe.each(PICNIC_SCHEMES)('%s', (scheme) => {
  test('regenerates the official signature', async () => {
    const { id, block } = picnicParams(scheme);
    const master = nistDrbg(Uint8Array.from({ length: 48 }, (_, index) => index));
    const [draw, message] = [nistDrbg(master(48)), master(33)];
    const bytes = Buffer.concat([Uint8Array.of(id), draw(block), unhex(CIPHERTEXTS[block]), draw(block)]);
    const signature = (await SigningKey.fromRaw({ scheme, bytes })).sign({
      message,
      randomizer: new Uint8Array(),
    });
    expect(createHash('sha256').update(signature).digest('hex')).toBe(OFFICIAL_DIGESTS[scheme]);
  });

  test('reproduces and verifies the vectors', async ({ skip }) => {
    const entries =
      readEntries(`picnic/${scheme.replace('picnic', 'kat').replaceAll('-', '_')}.txt`) ?? skip();
    expect(entries.length).toBeGreaterThan(0);
    for (const entry of entries) {
      const message = unhex(entry.msg);
      // The signature follows its length and the message.
      const signature = unhex(entry.sm).subarray(4 + message.length);
      const key = await SigningKey.fromRaw({ scheme, bytes: unhex(entry.sk) });
      const ours = [key.toRaw(), key.publicKey.toRaw(), key.sign({ message, randomizer: new Uint8Array() })];
      expect(ours.map(hex)).toEqual([unhex(entry.sk), unhex(entry.pk), signature].map(hex));
      const publicKey = await VerifyingKey.fromRaw({ scheme, bytes: unhex(entry.pk) });
      expect(publicKey.verify({ signature, message })).toBe(true);
    }
  });
});
