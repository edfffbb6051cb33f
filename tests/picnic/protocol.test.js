import { SigningKey, VerifyingKey } from 'pqveil/picnic';
import { describe, expect, test } from 'vitest';
import { flipped, refusal, withByte } from '../support/checks.js';
import { PICNIC_SCHEMES, picnicLayout, picnicParams, standardBit } from './support/picnic.js';

const message = 'message';
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

describe.each(PICNIC_SCHEMES)('%s', async (scheme) => {
  const { id, block, ands, repetitions } = picnicParams(scheme);
  const key = await SigningKey.generate({ scheme });
  const { publicKey } = key;
  const signature = key.sign({ message });
  const { head, rounds, length } = picnicLayout(scheme, signature);
  const verify = (bytes) => publicKey.verify({ signature: bytes, message });
  const acceptedFlips = (bits) => bits.filter((bit) => verify(flipped(signature, standardBit(bit))));

  test('has the standard sizes, and raw keys that load again', async () => {
    const [secret, bytes] = [key.toRaw(), publicKey.toRaw()];
    expect([key.scheme, publicKey.scheme, secret[0], bytes[0]]).toEqual([scheme, scheme, id, id]);
    expect([secret.length, bytes.length, signature.length]).toEqual([1 + 3 * block, 1 + 2 * block, length]);
    expect((await SigningKey.fromRaw({ scheme, bytes: secret })).toBytes()).toEqual(key.toBytes());
    expect((await VerifyingKey.fromRaw({ scheme, bytes })).keyId).toBe(publicKey.keyId);
  });

  test('verifies only its own message, ciphertext and plaintext', async () => {
    expect(verify(signature)).toBe(true);
    expect(publicKey.verify({ signature, message: 'massage' })).toBe(false);
    for (const bit of [8, 8 + 8 * block]) {
      const other = await VerifyingKey.fromRaw({ scheme, bytes: flipped(publicKey.toRaw(), bit) });
      expect(other.verify({ signature, message })).toBe(false);
    }
  });

  test('refuses a change to any field', () => {
    // The levels run the same code, so only the quickest tries a repetition with each challenge.
    const challenges = block === 16 ? [0, 1, 2] : [2];
    const chosen = challenges.map(
      (wanted) => rounds.findLast(({ challenge }) => challenge === wanted).fields,
    );
    const fields = [head, ...chosen].flatMap(Object.values);
    expect(acceptedFlips(fields.map(({ start, length }) => 8 * (start + length - 1)))).toEqual([]);
  });

  test('refuses padding bits that are set, in the challenge and in a view', () => {
    const { view } = rounds.at(-1).fields;
    const padding = [
      ...range(2 * repetitions, 8 * head.challenge.length),
      ...range(8 * view.start + ands, 8 * (view.start + view.length)),
    ];
    expect(padding.length).toBe({ 16: 2, 24: 10, 32: 8 }[block]);
    expect(acceptedFlips(padding)).toEqual([]);
  });

  test('refuses a challenge of 3, in place of each other value', () => {
    const pairOf = (wanted) => 2 * rounds.findIndex(({ challenge }) => challenge === wanted);
    expect(acceptedFlips([pairOf(1) + 1, pairOf(2)])).toEqual([]);
    expect(verify(flipped(flipped(signature, standardBit(pairOf(0))), standardBit(pairOf(0) + 1)))).toBe(
      false,
    );
  });

  test('refuses every other length', () => {
    const longer = [1, block].map((extra) => Buffer.concat([signature, Buffer.alloc(extra)]));
    const shorter = [0, 1, head.challenge.length, -block, -1].map((end) => signature.subarray(0, end));
    for (const bytes of [...longer, ...shorter, new Uint8Array(3 << 20)]) expect(verify(bytes)).toBe(false);
  });

  test('refuses a raw secret key whose parts disagree', async () => {
    for (const part of [0, 1, 2]) {
      const bytes = flipped(key.toRaw(), 8 + 8 * part * block);
      await refusal(() => SigningKey.fromRaw({ scheme, bytes }), 'malformed');
    }
  });

  test('says when a raw key is of another set, of the other kind, or of the wrong length', async () => {
    const twin = id % 2 === 1 ? id + 1 : id - 1;
    for (const [Key, bytes, Other] of [
      [SigningKey, key.toRaw(), VerifyingKey],
      [VerifyingKey, publicKey.toRaw(), SigningKey],
    ]) {
      const load = (changed) => () => Key.fromRaw({ scheme, bytes: changed });
      await refusal(load(withByte(bytes, 0, twin)), 'wrong-scheme', new RegExp(PICNIC_SCHEMES[twin - 1]));
      await refusal(load(withByte(bytes, 0, 0)), 'malformed', /Picnic set/);
      await refusal(load(bytes.subarray(0, -1)), 'truncated');
      await refusal(load(Uint8Array.of(...bytes, 0)), 'malformed', /trailing/);
      await refusal(() => Other.fromRaw({ scheme, bytes }), 'wrong-kind');
    }
  });
});

test('the two transforms do not accept each other, under the same LowMC key', async () => {
  const fs = await SigningKey.generate();
  const ur = await SigningKey.fromRaw({ scheme: 'picnic-l1-ur', bytes: withByte(fs.toRaw(), 0, 2) });
  expect(fs.publicKey.verify({ signature: ur.sign({ message }), message })).toBe(false);
  expect(ur.publicKey.verify({ signature: fs.sign({ message }), message })).toBe(false);
});

test('the default is picnic-l1-fs, and an unknown scheme lists the known ones', async () => {
  expect((await SigningKey.generate()).scheme).toBe('picnic-l1-fs');
  const known = new RegExp(PICNIC_SCHEMES.join(', '));
  await refusal(() => SigningKey.generate({ scheme: 'picnic3-l1' }), 'unknown-scheme', known);
});

test.each([{ context: 'login' }, { context: '' }, { profile: 'fast' }])('%o throws', async (option) => {
  const key = await SigningKey.generate();
  const named = new RegExp(Object.keys(option)[0]);
  await refusal(() => key.sign({ message, ...option }), 'unknown-option', named);
  const signature = new Uint8Array();
  await refusal(() => key.publicKey.verify({ signature, message, ...option }), 'unknown-option', named);
});

test('messages from none to 1 MiB are signed whole, and longer ones are refused', async () => {
  const key = await SigningKey.generate();
  const { publicKey } = key;
  expect(publicKey.verify({ signature: key.sign({ message: '' }), message: new Uint8Array() })).toBe(true);
  const longest = new Uint8Array(1 << 20);
  const signature = key.sign({ message: longest });
  expect(publicKey.verify({ signature, message: longest })).toBe(true);
  expect(publicKey.verify({ signature, message: flipped(longest, 8 * longest.length - 1) })).toBe(false);
  const tooLong = new Uint8Array(longest.length + 1);
  await refusal(() => key.sign({ message: tooLong }), 'too-large', /1048576/);
  await refusal(() => publicKey.verify({ signature, message: tooLong }), 'too-large', /1048576/);
});
