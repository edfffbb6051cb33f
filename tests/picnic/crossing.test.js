// Each line is a scheme, a raw secret key and the SHA-256 of its signature on the scheme's name. The native tests hold
// the `picnic-bindings` crate to the same lines, so each side makes, and accepts, the other's very bytes.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { SigningKey } from 'pqveil/picnic';
import { expect, test } from 'vitest';
import { PICNIC_SCHEMES } from './support/picnic.js';

const lines = readFileSync(new URL('support/crossing.txt', import.meta.url), 'utf8').split('\n');

test.each(PICNIC_SCHEMES)('%s signs and verifies as the C library does', async (scheme) => {
  const [, raw, digest] = lines.find((line) => line.startsWith(scheme)).split(' ');
  const key = await SigningKey.fromRaw({ scheme, bytes: Buffer.from(raw, 'hex') });
  const signature = key.sign({ message: scheme, randomizer: new Uint8Array() });
  expect(createHash('sha256').update(signature).digest('hex')).toBe(digest);
  expect(key.publicKey.verify({ signature, message: scheme })).toBe(true);
});
