// Two different proofs from the same seeds give a Picnic key away, so signing mixes in fresh randomness.
import { SigningKey } from 'pqveil/picnic';
import { expect, test } from 'vitest';
import { hex, refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { PICNIC_SCHEMES, picnicLayout } from './support/picnic.js';

const message = 'message';
const EMPTY = new Uint8Array();
const key = await SigningKey.generate();

/** The salt and the opened seeds, which all come from the signer's one stream. */
function randomnessOf(scheme, signature) {
  const { head, rounds } = picnicLayout(scheme, signature);
  const fields = [head.salt, ...rounds.flatMap(({ fields }) => [fields.firstSeed, fields.secondSeed])];
  return fields.map(({ start, length }) => hex(signature.subarray(start, start + length)));
}

/** How many salts and seeds repeat among these pairs of a key and its signature. */
function repeatsAmong(signed) {
  const values = signed.flatMap(([{ scheme }, signature]) => randomnessOf(scheme, signature));
  return values.length - new Set(values).size;
}

const repeatsUnder = (signer, calls) =>
  repeatsAmong(calls.map((options) => [signer, signer.sign({ message, ...options })]));

test.each(PICNIC_SCHEMES)('two %s signatures of one message verify, and share no seed', async (scheme) => {
  const signer = await SigningKey.generate({ scheme });
  const signatures = [signer.sign({ message }), signer.sign({ message })];
  for (const signature of signatures) expect(signer.publicKey.verify({ signature, message })).toBe(true);
  expect(repeatsAmong(signatures.map((signature) => [signer, signature]))).toBe(0);
});

test('a chosen randomizer gives one signature, whose seeds no other randomizer or message shares', () => {
  const randomizers = [EMPTY, Uint8Array.of(0), Uint8Array.of(0, 0), Uint8Array.of(1)];
  for (const randomizer of randomizers) {
    const signature = key.sign({ message, randomizer });
    expect(hex(key.sign({ message, randomizer }))).toBe(hex(signature));
    expect(key.publicKey.verify({ signature, message })).toBe(true);
  }
  const calls = randomizers.flatMap((randomizer) => [{ randomizer }, { randomizer, message: 'another' }]);
  expect(repeatsUnder(key, calls)).toBe(0);
});

test('under stuck randomness, seeds still depend on the message and the key', async () => {
  const other = await SigningKey.generate();
  const signed = await withStuckRandomness(() => [
    [key, key.sign({ message })],
    [key, key.sign({ message: 'another' })],
    [other, other.sign({ message })],
    [key, key.sign({ message, randomizer: EMPTY })],
  ]);
  expect(repeatsAmong(signed)).toBe(0);
});

test.each(['l1', 'l3', 'l5'])(
  'fs and ur share no seed under one %s key, even with stuck randomness',
  async (level) => {
    const fs = await SigningKey.generate({ scheme: `picnic-${level}-fs` });
    const raw = fs.toRaw();
    const ur = await SigningKey.fromRaw({
      scheme: `picnic-${level}-ur`,
      bytes: withByte(raw, 0, raw[0] + 1),
    });
    const repeats = (randomizer) =>
      repeatsAmong([fs, ur].map((signer) => [signer, signer.sign({ message, randomizer })]));
    expect(await withStuckRandomness(() => repeats(undefined))).toBe(0);
    // The standard's deterministic signatures do.
    expect(repeats(EMPTY)).toBeGreaterThan(0);
  },
);

test('a randomizer must be bytes, and is left unchanged', async () => {
  for (const randomizer of ['', 'text', null, 0, []]) {
    await refusal(() => key.sign({ message, randomizer }), 'invalid-argument', /randomizer/);
  }
  const randomizer = Uint8Array.of(1, 2, 3);
  key.sign({ message, randomizer });
  expect([...randomizer]).toEqual([1, 2, 3]);
});
