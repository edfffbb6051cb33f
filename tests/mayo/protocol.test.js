import { SigningKey, VerifyingKey } from 'pqveil/mayo';
import { describe, expect, test } from 'vitest';
import { flipped, refusal, withStuckRandomness } from '../support/checks.js';
import { MAYO_SCHEMES, MAYO_SIZES } from './support/mayo.js';

const message = 'message';

describe.each(MAYO_SCHEMES)('%s', async (scheme) => {
  const sizes = MAYO_SIZES[scheme];
  const key = await SigningKey.generate({ scheme });
  const { publicKey } = key;
  const signature = key.sign({ message });

  test('has the standard sizes, and raw keys that load again', async () => {
    const raw = { secretKey: key.toRaw(), publicKey: publicKey.toRaw() };
    expect([key.scheme, publicKey.scheme]).toEqual([scheme, scheme]);
    expect([raw.secretKey.length, raw.publicKey.length, signature.length]).toEqual(Object.values(sizes));
    expect((await SigningKey.fromRaw({ scheme, bytes: raw.secretKey })).toBytes()).toEqual(key.toBytes());
    expect((await VerifyingKey.fromRaw({ scheme, bytes: raw.publicKey })).keyId).toBe(publicKey.keyId);
  });

  test('verifies only its own signature, message and key', async () => {
    expect(publicKey.verify({ signature, message })).toBe(true);
    expect(publicKey.verify({ signature, message: 'massage' })).toBe(false);
    expect((await SigningKey.generate({ scheme })).publicKey.verify({ signature, message })).toBe(false);
    const saltAt = 8 * (sizes.signature - sizes.secretKey);
    const bad = [
      ...[0, saltAt >> 1, saltAt - 1, saltAt, 8 * sizes.signature - 1].map((bit) => flipped(signature, bit)),
      ...[0, sizes.signature, 3 << 20].map((length) => new Uint8Array(length)),
      signature.subarray(0, -1),
      Uint8Array.of(...signature, 0),
    ];
    for (const bytes of bad) expect(publicKey.verify({ signature: bytes, message })).toBe(false);
  });

  test('says when a raw key is of the other kind, of another set, or given to fromBytes', async () => {
    const [secret, bytes] = [key.toRaw(), publicKey.toRaw()];
    await refusal(() => VerifyingKey.fromRaw({ scheme, bytes: secret }), 'wrong-kind', /Keep it private/);
    await refusal(() => SigningKey.fromRaw({ scheme, bytes }), 'wrong-kind');
    const other = scheme === 'mayo5' ? 'mayo3' : 'mayo5';
    await refusal(() => VerifyingKey.fromRaw({ scheme: other, bytes }), 'wrong-scheme', new RegExp(scheme));
    await refusal(() => SigningKey.fromRaw({ scheme: other, bytes: secret }), 'wrong-scheme', /length/);
    await refusal(() => VerifyingKey.fromBytes(bytes), 'malformed', /fromRaw/);
    await refusal(() => VerifyingKey.fromBytes(publicKey.toBytes().subarray(0, bytes.length)), 'truncated');
  });

  test('refuses raw keys and randomizers of the wrong length', async () => {
    for (const [Key, length] of [
      [SigningKey, sizes.secretKey],
      [VerifyingKey, sizes.publicKey],
    ]) {
      await refusal(() => Key.fromRaw({ scheme, bytes: new Uint8Array(length - 1) }), 'truncated');
      await refusal(
        () => Key.fromRaw({ scheme, bytes: new Uint8Array(length + 1) }),
        'malformed',
        /trailing/,
      );
    }
    for (const length of [0, sizes.secretKey - 1, sizes.secretKey + 1]) {
      const sign = () => key.sign({ message, randomizer: new Uint8Array(length) });
      await refusal(sign, 'invalid-argument', new RegExp(`${sizes.secretKey} bytes`));
    }
  });
});

test('the default is mayo1, and an unknown scheme lists the known ones', async () => {
  expect((await SigningKey.generate()).scheme).toBe('mayo1');
  await refusal(
    () => SigningKey.generate({ scheme: 'mayo4' }),
    'unknown-scheme',
    /mayo1, mayo2, mayo3, mayo5/,
  );
  await refusal(() => SigningKey.fromRaw({ bytes: new Uint8Array(24) }), 'invalid-argument', /scheme/);
});

test.each([{ context: 'login' }, { context: '' }, { profile: 'fast' }])('%o throws', async (option) => {
  const key = await SigningKey.generate();
  const signature = key.sign({ message });
  const named = new RegExp(Object.keys(option)[0]);
  await refusal(() => key.sign({ message, ...option }), 'unknown-option', named);
  await refusal(() => key.publicKey.verify({ signature, message, ...option }), 'unknown-option', named);
});

test('signatures differ, and under stuck randomness so do the salts of two messages', async () => {
  const key = await SigningKey.generate();
  const salt = (signed) => key.sign({ message: signed }).subarray(-MAYO_SIZES.mayo1.secretKey);
  expect(salt('a')).not.toEqual(salt('a'));
  await withStuckRandomness(() => expect(salt('a')).not.toEqual(salt('b')));
});

test('the empty message and a long one are signed whole', async () => {
  const key = await SigningKey.generate();
  expect(key.publicKey.verify({ signature: key.sign({ message: '' }), message: new Uint8Array() })).toBe(
    true,
  );
  const long = new Uint8Array((2 << 20) + 1);
  const signature = key.sign({ message: long });
  expect(key.publicKey.verify({ signature, message: long })).toBe(true);
  expect(key.publicKey.verify({ signature, message: flipped(long, 8 * long.length - 1) })).toBe(false);
});
