import { SigningKey } from 'pqveil/kkw';
import { describe, expect, test } from 'vitest';
import { flipped, hex, refusal, withByte, withStuckRandomness } from './support/checks.js';
import { KKW_SCHEMES } from './support/kkw.js';
import { HEADER_BYTES } from './support/sign.js';

const signed = { message: 'message', context: 'context' };
const made = {};
for (const scheme of KKW_SCHEMES) {
  const key = await SigningKey.generate({ scheme });
  made[scheme] = { key, signature: key.sign(signed) };
}

describe.each(KKW_SCHEMES)('%s', (scheme) => {
  const { key, signature } = made[scheme];
  const verify = (changes) => key.publicKey.verify({ ...signed, signature, ...changes });

  test('verifies only its own message and key', async () => {
    expect([key.scheme, key.publicKey.scheme]).toEqual([scheme, scheme]);
    expect(verify()).toBe(true);
    expect(verify({ message: 'massage' })).toBe(false);
    expect((await SigningKey.generate({ scheme })).publicKey.verify({ ...signed, signature })).toBe(false);
  });

  test("refuses every other length and header, and another scheme's signature", () => {
    const others = KKW_SCHEMES.filter((name) => name !== scheme).map((name) => made[name].signature);
    const bad = [
      ...[0, HEADER_BYTES, signature.length >> 1, -1].map((end) => signature.subarray(0, end)),
      Buffer.concat([signature, Buffer.alloc(1)]),
      new Uint8Array(3 << 20),
      ...[0, 8, 16].map((bit) => flipped(signature, bit)),
      ...others.flatMap((other) => [other, withByte(other, 2, signature[2])]),
    ];
    for (const bytes of bad) expect(verify({ signature: bytes })).toBe(false);
  });
});

// The schemes run the same code, so the quickest stands for them.
describe('any scheme', () => {
  const { key, signature } = made['kkw1-fast'];
  const verify = (changes) => key.publicKey.verify({ ...signed, signature, ...changes });

  test('binds the context, and where it ends', () => {
    for (const context of [undefined, 'contest']) expect(verify({ context })).toBe(false);
    expect(verify({ context: 'contextm', message: 'essage' })).toBe(false);
    expect(verify({ signature: key.sign({ message: signed.message }), context: '' })).toBe(true);
  });

  test('signs afresh each time, and under stuck randomness two statements share no salt or seed', async () => {
    const blocks = (bytes) => hex(bytes.subarray(HEADER_BYTES)).match(/.{32}/g);
    function shared(first, second) {
      const digits = hex(second);
      return blocks(first).filter((block) => digits.includes(block));
    }
    expect(shared(signature, key.sign(signed))).toEqual([]);
    await withStuckRandomness(() => {
      const stuck = key.sign(signed);
      for (const change of [{ message: 'other' }, { context: 'other' }]) {
        expect(shared(stuck, key.sign({ ...signed, ...change }))).toEqual([]);
      }
    });
  });

  test('signs the empty message and a long one whole', () => {
    expect(verify({ signature: key.sign({ ...signed, message: '' }), message: new Uint8Array() })).toBe(true);
    const message = new Uint8Array((2 << 20) + 1);
    const long = key.sign({ ...signed, message });
    expect(verify({ signature: long, message })).toBe(true);
    expect(verify({ signature: long, message: flipped(message, 8 * message.length - 1) })).toBe(false);
  });

  test('has no profile, and a limit on the context', async () => {
    for (const use of [(options) => key.sign({ ...signed, ...options }), verify]) {
      await refusal(() => use({ profile: 'fast' }), 'unknown-option', /profile/);
      await refusal(() => use({ context: new Uint8Array((1 << 20) + 1) }), 'too-large', /context/);
    }
  });
});

test('the default is kkw1-fast, and an unknown scheme lists the known ones', async () => {
  expect((await SigningKey.generate()).scheme).toBe('kkw1-fast');
  await refusal(
    () => SigningKey.generate({ scheme: 'kkw3' }),
    'unknown-scheme',
    new RegExp(KKW_SCHEMES.join(', ')),
  );
});
