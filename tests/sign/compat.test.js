import { createHash } from 'node:crypto';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import * as picnic from 'pqveil/picnic';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { expect, test } from 'vitest';
import { KKW_SCHEMES } from '../kkw/support/kkw.js';
import { MAYO_SCHEMES } from '../mayo/support/mayo.js';
import { PICNIC_SCHEMES } from '../picnic/support/picnic.js';
import { PROFILES } from './support/sign.js';
import { readFixture } from '../support/fixtures.js';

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

const SIGN_FIXTURES = [
  ['am1', 'v1'],
  ['am2', 'v2'],
];

test.each(SIGN_FIXTURES)(
  'a stored %s key opens and signs, and its signature of each profile verifies',
  async (scheme, folder) => {
    const fixture = readFixture(`sign-${scheme}`, folder);
    const publicKey = await openKeys(sign, fixture);
    expect(publicKey.scheme).toBe(scheme);
    expectEveryProfile(publicKey, fixture);
    const { message, secretKey } = fixture.text;
    const signature = (await sign.SigningKey.fromText(secretKey)).sign({ message });
    expect([signature.length, publicKey.verify({ signature, message })]).toEqual([
      fixture.bytes.fast.length,
      true,
    ]);
  },
);

test.each(SIGN_FIXTURES)(
  'a stored %s ring opens, its member signs, and its signature of each profile verifies',
  async (scheme, folder) => {
    const fixture = readFixture(`ring-${scheme}`, folder);
    const { text, bytes } = fixture;
    const ring = await Ring.fromBytes(bytes.ring);
    expect([ring.scheme, ring.id, ring.toText()]).toEqual([scheme, text.id, text.file]);
    expect((await Ring.fromText(text.file)).toBytes()).toEqual(bytes.ring);
    const [key, message] = [await sign.SigningKey.fromText(text.secretKey), text.message];
    expect(ring.has(key.publicKey)).toBe(true);
    expect(ring.verify({ signature: ring.sign({ key, message }), message })).toBe(true);
    expectEveryProfile(ring, fixture);
  },
);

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
  const signature = (await picnic.SigningKey.fromText(secretKey)).sign({
    message,
    randomizer: new Uint8Array(),
  });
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
