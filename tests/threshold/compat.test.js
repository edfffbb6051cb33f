import { combineShares } from 'pqveil/threshold';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { Trio } from './support/trio.js';

const { text, bytes } = readFixture('threshold');
const three = (name) => [0, 1, 2].map((party) => bytes[`${name}${party}`]);

// A change here would lose every user's key.
test.each([
  ['settled', 1],
  ['pending', 2],
])('%s stores give the same public keys, in epoch %i', async (name, epoch) => {
  const trio = await Trio.open(three(name));
  const [{ publicKeys }] = await trio.run({ operation: 'public-key', users: text.users });
  expect(publicKeys).toEqual([bytes.publicKey0, bytes.publicKey1]);
  for (const party of trio.parties) expect([party.keyId, party.epoch]).toEqual([text.keyId, epoch]);
});

test('exported shares combine to the same key', async () => {
  const key = await combineShares({ shares: three('exported') });
  expect(key).toEqual({ secretKey: bytes.secretKey, publicKey: bytes.publicKey0 });
});
