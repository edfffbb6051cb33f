import { LinkableRing, MemberKey, MemberPublicKey } from 'pqveil/linkable';
import { expect, test } from 'vitest';
import { PROFILES } from '../sign/support/sign.js';
import { readFixture } from '../support/fixtures.js';
import { openKeys } from '../support/key-fixtures.js';

const fixture = readFixture('linkable');
const { text, bytes } = fixture;
const { message, context, scope, tag } = text;
const [key, ring] = [await MemberKey.fromText(text.secretKey), await LinkableRing.fromBytes(bytes.ring)];

test('stored keys open in each form, and are a member of the stored ring', async () => {
  const publicKey = await openKeys({ SigningKey: MemberKey, VerifyingKey: MemberPublicKey }, fixture);
  expect(ring.has(publicKey)).toBe(true);
});

test('a stored ring opens as bytes and as text, and keeps its id', async () => {
  expect([ring.id, ring.toText()]).toEqual([text.id, text.file]);
  expect((await LinkableRing.fromText(text.file)).toBytes()).toEqual(bytes.ring);
});

// If a tag changed, every member could vote again in a poll that is under way.
test('a stored key has the tags that it had, and still signs with them', () => {
  expect([key.tag({ scope }), key.tag({ scope: text.otherScope })]).toEqual([tag, text.otherTag]);
  const { signature } = ring.sign({ key, scope, message });
  expect(ring.verify({ signature, tag, scope, message })).toBe(true);
});

test.each(PROFILES)('stored %s signatures of both kinds verify', (profile) => {
  const signed = { message, context, profile };
  expect(ring.verify({ ...signed, signature: bytes[`linkable ${profile}`], scope, tag })).toBe(true);
  expect(ring.verifyUnlinkable({ ...signed, signature: bytes[`unlinkable ${profile}`] })).toBe(true);
});
