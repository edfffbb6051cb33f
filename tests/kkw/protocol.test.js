import { SigningKey, VerifyingKey } from 'pqveil/kkw';
import { describe, expect, test } from 'vitest';
import { HEADER_BYTES } from '../sign/support/sign.js';
import { flipped, hex, refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { KKW_SCHEMES } from './support/kkw.js';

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

  test('refuses a change to any field', () => {
    const lengths = { salt: 32, challenge: 32, counter: 4, commitment: 32, correction: 91, maskedInput: 16 };
    const starts = {};
    let end = HEADER_BYTES;
    for (const [name, length] of Object.entries(lengths)) [starts[name], end] = [end, end + length];
    // After 36 opened instances come the seeds, the Merkle path, and zeros for the room that is left.
    starts.seeds = starts.commitment + 36 * (end - starts.commitment);
    starts.path = signature.findLastIndex((byte) => byte !== 0);
    starts.lastByte = signature.length - 1;
    const accepted = Object.entries(starts).filter(([, at]) =>
      verify({ signature: flipped(signature, 8 * at) }),
    );
    expect(accepted).toEqual([]);
  });

  test('refuses a second spelling of the trits in a correction or a public key', async () => {
    const [instancesAt, instanceBytes] = [HEADER_BYTES + 68, 139];
    const isInCorrection = (at) =>
      at >= instancesAt &&
      (at - instancesAt) % instanceBytes >= 32 &&
      (at - instancesAt) % instanceBytes < 122;
    // Five trits take a byte, so adding 3⁵ leaves them as they were.
    const at = signature.findIndex((byte, index) => isInCorrection(index) && byte + 243 < 256);
    expect(at).toBeGreaterThan(0);
    expect(verify({ signature: withByte(signature, at, signature[at] + 243) })).toBe(false);
    await refusal(
      () => VerifyingKey.fromBytes(withByte(key.publicKey.toBytes(), HEADER_BYTES + 16, 243)),
      'malformed',
    );
  });

  test('binds the context, and where it ends', () => {
    for (const context of [undefined, 'contest']) expect(verify({ context })).toBe(false);
    expect(verify({ context: 'contextm', message: 'essage' })).toBe(false);
    expect(verify({ signature: key.sign({ message: signed.message }), context: '' })).toBe(true);
  });

  test('signs afresh each time, and under stuck randomness two statements share no salt or seed', async () => {
    // The zeros that fill unused room are left out.
    const blocks = (bytes) =>
      hex(bytes.subarray(HEADER_BYTES))
        .match(/.{32}/g)
        .filter((block) => !/0{8}/.test(block));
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
