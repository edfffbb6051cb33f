import { createHash } from 'node:crypto';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import * as picnic from 'pqveil/picnic';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { expect, test } from 'vitest';
import { KKW_SCHEMES } from '../api/support/kkw.js';
import { MAYO_SCHEMES } from '../api/support/mayo.js';
import { PICNIC_SCHEMES } from '../api/support/picnic.js';
import { PROFILES } from '../api/support/sign.js';
import { readFixture } from './fixtures.js';

/** Checks each stored form of a key against the others, and returns the public key. */
async function openKeys({ SigningKey, VerifyingKey }, { text, bytes }) {
  const key = await SigningKey.fromText(text.secretKey);
  const publicKey = await VerifyingKey.fromText(text.publicKey);
  expect([key.toBytes(), publicKey.toBytes()]).toEqual([bytes.secretKey, bytes.publicKey]);
  expect((await SigningKey.fromBytes(bytes.secretKey)).toText()).toBe(text.secretKey);
  expect((await VerifyingKey.fromBytes(bytes.publicKey)).toText()).toBe(text.publicKey);
  expect([key.publicKey.keyId, publicKey.keyId]).toEqual([text.keyId, text.keyId]);
  return publicKey;
}

function expectEveryProfile(verifier, { text: { message, context }, bytes }) {
  for (const profile of PROFILES) {
    expect(verifier.verify({ signature: bytes[profile], message, context }), profile).toBe(true);
  }
}

test('a stored signing key opens, and its signature of each profile verifies', async () => {
  const fixture = readFixture('sign-am1');
  expectEveryProfile(await openKeys(sign, fixture), fixture);
});

test('a stored ring opens with its id and member, and its signature of each profile verifies', async () => {
  const fixture = readFixture('ring-am1');
  const { text, bytes } = fixture;
  const ring = await Ring.fromBytes(bytes.ring);
  expect([ring.id, ring.toText()]).toEqual([text.id, text.file]);
  expect((await Ring.fromText(text.file)).toBytes()).toEqual(bytes.ring);
  expect(ring.has((await sign.SigningKey.fromText(text.secretKey)).publicKey)).toBe(true);
  expectEveryProfile(ring, fixture);
});

test.each(MAYO_SCHEMES)('a stored %s key opens, and its signature verifies', async (scheme) => {
  const fixture = readFixture(`mayo-${scheme}`);
  const publicKey = await openKeys(mayo, fixture);
  expect(publicKey.scheme).toBe(scheme);
  expect(publicKey.verify({ signature: fixture.bytes.signature, message: fixture.text.message })).toBe(true);
});

test.each(PICNIC_SCHEMES)('a stored %s key opens, and makes the same valid signature', async (scheme) => {
  const fixture = readFixture(scheme);
  const { message, secretKey, signatureDigest } = fixture.text;
  const publicKey = await openKeys(picnic, fixture);
  const signature = (await picnic.SigningKey.fromText(secretKey)).sign({ message });
  expect(publicKey.scheme).toBe(scheme);
  expect(createHash('sha256').update(signature).digest('hex')).toBe(signatureDigest);
  expect(publicKey.verify({ signature, message })).toBe(true);
});

test.each(KKW_SCHEMES)('a stored %s key opens, and its signature verifies', async (scheme) => {
  const fixture = readFixture(scheme);
  const { message, context } = fixture.text;
  const publicKey = await openKeys(kkw, fixture);
  expect(publicKey.scheme).toBe(scheme);
  expect(publicKey.verify({ signature: fixture.bytes.signature, message, context })).toBe(true);
});
