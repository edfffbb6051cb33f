// What the keys of all signature schemes have in common, and what keeps all subpaths' keys apart.

import { createHash } from 'node:crypto';
import { IssuerKey, IssuerPublicKey } from 'pqveil/blind';
import * as mayo from 'pqveil/mayo';
import * as sign from 'pqveil/sign';
import { describe, expect, test, vi } from 'vitest';
import { HEADER_BYTES, ringOf } from '../sign/support/sign.js';
import { expectRedacted, flipped, refusal, withByte } from '../support/checks.js';
import { signatureFamilies } from '../support/discovery.js';
import { isInMemory } from '../support/memory.js';

const FAMILIES = await signatureFamilies();
const message = 'message';
/** Bytes that are secret in every scheme: a Picnic key begins with its id, and has 16 before its public part. */
const seedOf = (key) => key.toBytes().subarray(HEADER_BYTES + 1, HEADER_BYTES + 16);

async function withoutRandomness(action) {
  const source = vi.spyOn(crypto, 'getRandomValues').mockImplementation(() => {
    throw new Error('no entropy');
  });
  try {
    return await action();
  } finally {
    source.mockRestore();
  }
}

describe.each(FAMILIES)('pqveil/%s', async (_, { SigningKey, VerifyingKey }) => {
  const key = await SigningKey.generate();
  const { publicKey } = key;
  const both = [
    [SigningKey, key],
    [VerifyingKey, publicKey],
  ];

  test('keys differ, and the id is the SHA-256 of the bytes', async () => {
    expect(publicKey.keyId).toBe(createHash('sha256').update(publicKey.toBytes()).digest('hex'));
    expect((await SigningKey.generate()).publicKey.keyId).not.toBe(publicKey.keyId);
  });

  test('keys load from text with space and line breaks', async () => {
    for (const [Key, original] of both) {
      const wrapped = ` ${original.toText().replace(/.{50}/g, '$&\r\n')}\n`;
      expect((await Key.fromText(wrapped)).toBytes()).toEqual(original.toBytes());
    }
  });

  test('keys load from views and pooled Buffers, and keep no reference to them', async () => {
    for (const [Key, original] of both) {
      const view = Buffer.from([9, ...original.toBytes(), 9]).subarray(1, -1);
      await Key.fromBytes(view);
      expect(new Uint8Array(view)).toEqual(original.toBytes());
      const loading = Key.fromBytes(view);
      view.fill(0);
      const loaded = await loading;
      loaded.toBytes().fill(0);
      expect(loaded.toText()).toBe(original.toText());
    }
  });

  test('damaged and newer keys say so', async () => {
    for (const [Key, original] of both) {
      const bytes = original.toBytes();
      await refusal(() => Key.fromBytes(bytes.subarray(0, -1)), 'truncated');
      await refusal(() => Key.fromBytes(Uint8Array.of(...bytes, 0)), 'malformed', /trailing/);
      await refusal(() => Key.fromBytes(withByte(bytes, 0, bytes[0] + 1)), 'unsupported-version');
      await refusal(() => Key.fromBytes(withByte(bytes, 2, 250)), 'unknown-scheme');
      await refusal(() => Key.fromBytes(Buffer.from(original.toText())), 'malformed', /fromText/);
      await refusal(() => new Key(), 'invalid-argument', /private/);
    }
    await refusal(() => SigningKey.fromBytes(flipped(key.toBytes(), 40)), 'malformed', /damaged/);
  });

  test('a secret key prints as redacted', () => {
    expectRedacted(key, 'SigningKey');
  });

  test('disposing leaves nothing of a key in WebAssembly memory, and spares its public key', async () => {
    const disposed = await SigningKey.generate();
    const secrets = [seedOf(disposed), Buffer.from(disposed.toText().slice(-40, -15))];
    const signature = disposed.sign({ message });
    disposed[Symbol.dispose]();
    disposed.dispose();
    for (const secret of secrets) expect(isInMemory(secret)).toBe(false);
    for (const use of ['sign', 'toBytes', 'toText'])
      await refusal(() => disposed[use]({ message }), 'disposed');
    expect(disposed.publicKey.verify({ signature, message })).toBe(true);
  });

  test('without randomness nothing is generated or signed, and signatures still verify', async () => {
    const signature = key.sign({ message });
    await withoutRandomness(async () => {
      await refusal(() => SigningKey.generate(), 'no-randomness');
      await refusal(() => key.sign({ message }), 'no-randomness');
      expect(publicKey.verify({ signature, message })).toBe(true);
    });
  });
});

test('a MAYO key is in WebAssembly memory until it is disposed of', async () => {
  const key = await mayo.SigningKey.generate();
  expect(isInMemory(seedOf(key))).toBe(true);
  key.dispose();
  await refusal(() => key.toRaw(), 'disposed');
});

test('ring signing needs randomness and a live key, and leaves no key behind', async () => {
  const key = await sign.SigningKey.generate();
  const ring = await ringOf([key]);
  await withoutRandomness(() => refusal(() => ring.sign({ key, message }), 'no-randomness'));
  ring.sign({ key, message });
  expect(isInMemory(seedOf(key))).toBe(false);
  key.dispose();
  await refusal(() => ring.sign({ key, message }), 'disposed');
});

test('a public key of pqveil/sign has one spelling of its trits', async () => {
  const bytes = (await sign.SigningKey.generate()).publicKey.toBytes();
  for (const index of [HEADER_BYTES, bytes.length - 1]) {
    await refusal(() => sign.VerifyingKey.fromBytes(withByte(bytes, index, 243)), 'malformed');
  }
});

test('every key loads as its own class alone', async () => {
  const all = [];
  for (const [subpath, Secret, Public] of [
    ['blind', IssuerKey, IssuerPublicKey],
    ...FAMILIES.map(([name, { SigningKey, VerifyingKey }]) => [name, SigningKey, VerifyingKey]),
  ]) {
    const key = await Secret.generate();
    all.push({ subpath, Key: Secret, key }, { subpath, Key: Public, key: key.publicKey });
  }
  for (const { subpath, key, Key: Own } of all) {
    for (const { Key } of all.filter(({ Key }) => Key !== Own)) {
      // Only the scheme tells two SigningKeys, or two VerifyingKeys, apart.
      const [code, cause] =
        Key.name === Own.name
          ? ['wrong-scheme', new RegExp(`pqveil/${subpath}`)]
          : ['wrong-kind', /but this is/];
      await refusal(() => Key.fromBytes(key.toBytes()), code, cause);
      await refusal(() => Key.fromText(key.toText()), code, cause);
    }
  }
});

test("an issuer's key does not become a MAYO key by taking its header", async () => {
  // Without its tracing flag, it has the length of one.
  const bytes = (await IssuerKey.generate()).toBytes().subarray(1);
  bytes.set((await mayo.SigningKey.generate({ scheme: 'mayo3' })).toBytes().subarray(0, HEADER_BYTES));
  await refusal(() => mayo.SigningKey.fromBytes(bytes), 'malformed', /damaged/);
});
