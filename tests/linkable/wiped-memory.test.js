import { MemberKey } from 'pqveil/linkable';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { isInMemory } from '../support/memory.js';
import { dispose, expectNoResidue, seedOf } from '../support/wiping.js';
import { memberKeys, PREFIX_BYTES, ringOf } from './support/members.js';

const [scope, message] = ['a poll', 'yes'];

describe('nothing is left of', () => {
  test('a key that was made, written, read and asked for a tag', () =>
    expectNoResidue(async () => {
      const key = await MemberKey.generate();
      key.tag({ scope });
      dispose(await MemberKey.fromText(key.toText()), await MemberKey.fromBytes(key.toBytes()), key);
    }));

  test.each([
    ['sign', (ring, key) => ring.sign({ key, scope, message })],
    ['signUnlinkable', (ring, key) => ring.signUnlinkable({ key, message })],
    ['has', (ring, key) => ring.has(key.publicKey)],
  ])('which member called %s()', async (_, use) => {
    const keys = await memberKeys(2);
    const ring = await ringOf(keys);
    await expectNoResidue(() => use(ring, keys.pop()));
  });

  test('an outsider who was refused', async () => {
    const [keys, ring] = [await memberKeys(2), await ringOf(await memberKeys(1))];
    await expectNoResidue(() =>
      refusal(() => ring.sign({ key: keys.pop(), scope, message }), 'not-a-member'),
    );
  });
});

test('the module holds no secret between calls, even of a live key', async () => {
  const keys = await memberKeys(2);
  const [key, ring] = [keys[0], await ringOf(keys)];
  ring.sign({ key, scope, message });
  // A prepared ring holds its first member as it is, so the search does reach this module.
  expect(isInMemory(ring.toBytes().slice(PREFIX_BYTES, PREFIX_BYTES + 16))).toBe(true);
  expect(isInMemory(seedOf(key))).toBe(false);
});
