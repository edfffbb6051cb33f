// Fixtures of signing keys.
import assert from 'node:assert/strict';
import { addFixture } from './fixtures.js';

export function addKeyFixture(name, key, text, bytes, folder) {
  const { publicKey } = key;
  addFixture(
    name,
    {
      text: { ...text, secretKey: key.toText(), publicKey: publicKey.toText(), keyId: publicKey.keyId },
      bytes: { secretKey: key.toBytes(), publicKey: publicKey.toBytes(), ...bytes },
    },
    folder,
  );
}

/** Checks each stored form of a key against the others, and returns the public key. */
export async function openKeys({ SigningKey, VerifyingKey }, { text, bytes }) {
  const key = await SigningKey.fromText(text.secretKey);
  const publicKey = await VerifyingKey.fromText(text.publicKey);
  assert.deepEqual([key.toBytes(), publicKey.toBytes()], [bytes.secretKey, bytes.publicKey]);
  assert.equal((await SigningKey.fromBytes(bytes.secretKey)).toText(), text.secretKey);
  assert.equal((await VerifyingKey.fromBytes(bytes.publicKey)).toText(), text.publicKey);
  assert.deepEqual([key.publicKey.keyId, publicKey.keyId], [text.keyId, text.keyId]);
  return publicKey;
}
