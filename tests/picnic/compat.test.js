import { createHash } from 'node:crypto';
import * as picnic from 'pqveil/picnic';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { openKeys } from '../support/key-fixtures.js';
import { PICNIC_SCHEMES } from './support/picnic.js';

test.each(PICNIC_SCHEMES)('a stored %s key opens, and makes the same valid signature', async (scheme) => {
  const fixture = readFixture(scheme);
  const { message, secretKey, signatureDigest } = fixture.text;
  const publicKey = await openKeys(picnic, fixture);
  const signature = (await picnic.SigningKey.fromText(secretKey)).sign({
    message,
    randomizer: new Uint8Array(),
  });
  expect(publicKey.scheme).toBe(scheme);
  expect(createHash('sha256').update(signature).digest('hex')).toBe(signatureDigest);
  expect(publicKey.verify({ signature, message })).toBe(true);
});
