// What keeps `am2` and `am1` apart, and the public keys that both refuse.
import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { describe, expect, test } from 'vitest';
import { withChecksum } from '../fuzz/checksums.js';
import { refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { stream } from '../support/transcript.js';
import { HEADER_BYTES, ringOf, signingKeys } from './support/sign.js';

const message = 'message';
const SHAPES = {
  am2: { label: 'pqveil/2/sign/matrices', m: 512, t: 155, other: 'am1' },
  am1: { label: 'pqveil/1/sign/matrices', m: 450, t: 135, other: 'am2' },
};
const POWERS = [1, 3, 9, 27, 81];

/** B times the all-ones vector, five trits to a byte, where `B = [B̃ | I]` and B̃ is drawn column by column. */
function imageOfOnes({ label, m, t }) {
  const draw = stream(label, {}, 'B');
  const sums = Array(t).fill(1);
  for (let entry = 0; entry < (m - t) * t; ) {
    const [byte] = draw(1);
    if (byte < 243) for (const power of POWERS) sums[entry++ % t] += Math.floor(byte / power) % 3;
  }
  const pack = (_, index) =>
    POWERS.reduce((byte, power, digit) => byte + power * (sums[5 * index + digit] % 3), 0);
  return Uint8Array.from({ length: t / 5 }, pack);
}

test('the default is am2, and an unknown scheme lists both', async () => {
  const key = await SigningKey.generate();
  expect([key.scheme, key.publicKey.scheme, (await ringOf([key])).scheme]).toEqual(['am2', 'am2', 'am2']);
  await refusal(() => SigningKey.generate({ scheme: 'am3' }), 'unknown-scheme', /am2, am1/);
});

const doubledTrits = (byte) =>
  [1, 3, 9, 27, 81].reduce((sum, place) => sum + place * ((2 * Math.floor(byte / place)) % 3), 0);

describe.each(Object.entries(SHAPES))('%s', async (scheme, shape) => {
  const keys = await signingKeys(3, scheme);
  const [key] = keys;
  const ring = await ringOf(keys);
  const [stranger] = await signingKeys(1, shape.other);
  const header = key.publicKey.toBytes().subarray(0, HEADER_BYTES);

  test('is kept by a key and a ring through bytes and text', async () => {
    for (const [Class, value] of [
      [SigningKey, key],
      [VerifyingKey, key.publicKey],
      [Ring, ring],
    ]) {
      expect(value.toText()).toContain(`:${scheme}:`);
      const read = [await Class.fromBytes(value.toBytes()), await Class.fromText(value.toText())];
      expect(read.map((each) => each.scheme)).toEqual([scheme, scheme]);
    }
    expect(ring.members().map((member) => member.scheme)).toEqual([scheme, scheme, scheme]);
  });

  test("refuses the other's signatures, even from the same seed and under its own header", async () => {
    const twins = await withStuckRandomness(() =>
      Promise.all([scheme, shape.other].map((scheme) => SigningKey.generate({ scheme }))),
    );
    const rings = await Promise.all(twins.map((twin) => ringOf([twin])));
    for (const [verifier, [own, foreign]] of [
      [twins[0].publicKey, twins.map((twin) => twin.sign({ message }))],
      [rings[0], twins.map((twin, index) => rings[index].sign({ key: twin, message }))],
    ]) {
      const signatures = [own, foreign, withByte(foreign, 0, own[0]), withByte(own, 0, foreign[0])];
      expect(signatures.map((signature) => verifier.verify({ signature, message }))).toEqual([
        true,
        false,
        false,
        false,
      ]);
    }
  });

  test("a secret key does not become the other's by taking its header", async () => {
    const bytes = key.toBytes();
    bytes.set(stranger.toBytes().subarray(0, HEADER_BYTES));
    await refusal(() => SigningKey.fromBytes(bytes), 'malformed', /damaged/);
  });

  test("a ring refuses the other's keys, with the remedy", async () => {
    for (const [call, place] of [
      [() => ringOf([...keys, stranger]), /index 3/],
      [() => Ring.fromText(ring.toText() + stranger.publicKey.toText()), /line 4/],
      [() => ring.sign({ key: stranger, message })],
    ]) {
      const said = await refusal(call, 'wrong-scheme', place);
      expect(said).toContain(`an ${shape.other} key, and the ring's are ${scheme}`);
      expect(said).toContain("generate({ scheme: 'am1' })");
    }
    expect(ring.has(stranger.publicKey)).toBe(false);
  });

  describe.each([
    ['zero', new Uint8Array(shape.t / 5)],
    ['B times all ones', imageOfOnes(shape)],
    ['B times all twos', imageOfOnes(shape).map(doubledTrits)],
  ])('the public key %s, under which anyone could sign,', (_, weak) => {
    const bytes = Buffer.concat([header, weak]);
    const text = withChecksum(
      `${key.publicKey.toText().split(':', 3).join(':')}:${bytes.toString('base64url')}:`,
    );

    test('is refused, unlike one a trit away', async () => {
      await refusal(() => VerifyingKey.fromBytes(bytes), 'weak-key', /anyone/);
      await refusal(() => VerifyingKey.fromText(text), 'weak-key', /anyone/);
      for (const at of [HEADER_BYTES, bytes.length - 1]) {
        const near = withByte(Uint8Array.from(bytes), at, (bytes[at] + 81) % 243);
        expect((await VerifyingKey.fromBytes(near)).scheme).toBe(scheme);
      }
    });

    test("is refused in a ring's bytes and in its file", async () => {
      const members = keys.map(({ publicKey }) => publicKey.toBytes().subarray(HEADER_BYTES));
      const start = ring.toBytes().subarray(0, HEADER_BYTES + 4);
      const encode = (list) => Buffer.concat([start, ...list.toSorted(Buffer.compare)]);
      expect((await Ring.fromBytes(encode(members))).id).toBe(ring.id);
      await refusal(() => Ring.fromBytes(encode(members.with(1, weak))), 'weak-key');
      await refusal(() => Ring.fromText(ring.toText() + text), 'weak-key', /line 4/);
    });
  });
});
