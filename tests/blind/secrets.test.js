import { IssuerKey } from 'pqveil/blind';
import { expect, test } from 'vitest';
import { expectRedacted, refusal } from '../support/checks.js';
import { isInMemory, memories } from '../support/memory.js';
import { issued } from './support/blind.js';
import { issuerSeed } from './support/issuer-memory.js';

const MIB = 1 << 20;

test('secrets print as redacted', async () => {
  const { issuer, pending, credential } = await issued();
  for (const [name, secret] of Object.entries({
    IssuerKey: issuer,
    PendingCredential: pending,
    Credential: credential,
  })) {
    expectRedacted(secret, name);
  }
});

test('disposing wipes a key from WebAssembly memory, where a holder leaves nothing at all', async () => {
  const { issuer, publicKey, pending, response, credential, message } = await issued();
  const token = credential.show();
  const keySeed = issuerSeed(issuer);
  const keyText = Buffer.from(issuer.toText().slice(40, 70));
  expect(isInMemory(keySeed)).toBe(true);

  issuer[Symbol.dispose]();
  const holderSeed = credential.toBytes().subarray(11, 43);
  const unpacked = Uint8Array.from([...response.subarray(3, 19)].flatMap((byte) => [byte & 15, byte >> 4]));
  for (const secret of [keySeed, keyText, holderSeed, response.subarray(3, 35), unpacked]) {
    expect(isInMemory(secret)).toBe(false);
  }
  await refusal(() => issuer.issue(pending.request), 'disposed');
  await refusal(() => issuer.toBytes(), 'disposed');
  expect(publicKey.verify({ token, message })).toBe(true);
});

test('a credential outlives its pending credential, and disposing twice is harmless', async () => {
  const { publicKey, pending, response, credential, message } = await issued();
  pending.dispose();
  pending.dispose();
  await refusal(() => pending.finalize(response), 'disposed');
  expect(publicKey.verify({ token: credential.show(), message })).toBe(true);
  credential[Symbol.dispose]();
  await refusal(() => credential.show(), 'disposed');
});

test('disposing of a credential wipes what its pending credential shared with it', async () => {
  const { pending, credential } = await issued();
  credential.dispose();
  await refusal(() => pending.toBytes(), 'disposed');
});

test('memory stays bounded over many keys and errors, and evicted keys still work', async () => {
  const first = await issued();
  for (let count = 0; count < 40; count++) await issued();
  for (let count = 0; count < 20_000; count++) expect(() => first.issuer.issue(first.response)).toThrow();
  const again = await issued({ issuer: first.issuer });
  expect(first.publicKey.verify({ token: again.credential.show(), message: again.message })).toBe(true);
  // Eight public keys stay expanded, and eight secret keys twice over, at about 0.6 MiB each.
  expect(memories[0].buffer.byteLength).toBeLessThanOrEqual(18 * MIB);

  const short = await issued({ scheme: 'mayo1-short' });
  short.publicKey.verify({ token: short.credential.show(), message: short.message });
  expect(memories[0].buffer.byteLength).toBeLessThanOrEqual(34 * MIB);
});

test('after a trap the instance is replaced, and keys and credentials go on working', async () => {
  const { issuer, publicKey, credential, message } = await issued();
  // Too few random bytes make the module trap.
  crypto.getRandomValues = () => new Uint8Array(1);
  await refusal(() => IssuerKey.generate(), 'internal').finally(() => delete crypto.getRandomValues);

  expect(publicKey.verify({ token: credential.show(), message })).toBe(true);
  expect(new Uint8Array(memories[0].buffer).every((byte) => byte === 0)).toBe(true);
  expect(publicKey.verify({ token: (await issued({ issuer })).credential.show(), message })).toBe(true);
});
