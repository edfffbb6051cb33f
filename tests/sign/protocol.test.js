// What plain and ring signatures have in common, and what keeps them apart.

import { describe, expect, test } from 'vitest';
import { flipped, hex, refusal, withByte, withStuckRandomness } from '../support/checks.js';
import { HEADER_BYTES, PROFILES, ringAround, ringOf, signingKeys } from './support/sign.js';

const SALT_BYTES = 32;
const signed = { message: 'message', context: 'context' };
const [key, other, third] = await signingKeys(3);
const ring = await ringOf([key, other]);

/** The bytes of a correction to x and to t, of z, and of a correction to c, which shares bytes with its neighbours. */
const LENGTHS = { am2: [24, 103, 64, 9], am1: [28, 90, 57, 10] };

const MODES = [];
for (const [scheme, [x, t, z, c]] of Object.entries(LENGTHS)) {
  const [signer, member, stranger] = await signingKeys(3, scheme);
  const pair = await ringOf([signer, member]);
  MODES.push(
    {
      mode: `a plain ${scheme} signature`,
      sign: (options) => signer.sign(options),
      verifier: signer.publicKey,
      stranger: stranger.publicKey,
      corrections: { 'x correction': x, 't correction': t },
      published: { z },
    },
    {
      mode: `an ${scheme} ring signature`,
      sign: (options) => pair.sign({ key: signer, ...options }),
      verifier: pair,
      stranger: await ringOf([signer, stranger]),
      // 49 trits of c and 2 of e.
      corrections: { 'x correction': x, 't correction': t, 'c correction': c, 'e correction': 1 },
      published: { z, d: 10 },
    },
  );
}

/** Where each field of a fast signature starts and ends. */
function layout({ corrections, published }) {
  const repeated = (fields) =>
    Array.from({ length: 16 }, (_, index) =>
      Object.entries(fields).map(([name, length]) => [name, length, index]),
    ).flat();
  let end = 0;
  return [
    ...Object.entries({ version: 1, kind: 1, profile: 1, salt: SALT_BYTES }),
    ...repeated(corrections),
    ...repeated(published),
    ...Object.entries({ challenge: 16, counter: 4 }),
    ...repeated({ commitment: 32 }),
    ['seeds and padding', 116 * 16],
  ].map(([name, length, repetition = 0]) => {
    end += length;
    return { name, repetition, start: end - length, end };
  });
}

describe.each(MODES)('$mode', ({ sign, verifier, stranger, ...fields }) => {
  const signature = sign(signed);
  const verifies = (changes) => verifier.verify({ ...signed, signature, ...changes });

  test('is bound to its message, context and signers', () => {
    expect(verifies({})).toBe(true);
    expect(verifies({ message: Buffer.from('message'), context: Buffer.from('context') })).toBe(true);
    for (const changes of [
      { message: 'message\0' },
      { context: 'context\0' },
      { context: undefined },
      { message: 'context', context: 'message' },
      { message: 'tmessage', context: 'contex' },
    ]) {
      expect(verifies(changes), JSON.stringify(changes)).toBe(false);
    }
    expect(stranger.verify({ ...signed, signature })).toBe(false);
  });

  test('takes an absent context for the empty one', () => {
    expect(verifies({ signature: sign({ message: '' }), message: new Uint8Array(), context: '' })).toBe(true);
  });

  test('fails with any field changed, in the first repetition or the last', () => {
    const all = layout(fields);
    expect(all.at(-1).end).toBe(signature.length);
    for (const { name, start, end } of all.filter(({ repetition }) => repetition % 15 === 0)) {
      for (const bit of [8 * start, 8 * end - 1]) {
        expect(verifies({ signature: flipped(signature, bit) }), `${name}, bit ${bit}`).toBe(false);
      }
    }
  });

  test('has one spelling of its trits', () => {
    // Only a byte below 13 has a second spelling mod 243.
    const trits = layout(fields).filter(({ name }) => name === 't correction');
    const at = signature.findIndex(
      (byte, i) => byte < 13 && trits.some(({ start, end }) => i >= start && i < end),
    );
    expect(at).toBeGreaterThan(0);
    expect(verifies({ signature: withByte(signature, at, signature[at] + 243) })).toBe(false);
  });

  test('gives false for bytes of any other length, and for a header on its own', () => {
    const filled = (byte) => signature.slice().fill(byte, HEADER_BYTES);
    const cut = [0, 1, HEADER_BYTES, 40, 2000, -16, -1].map((end) => signature.subarray(0, end));
    for (const bytes of [
      ...cut,
      Uint8Array.of(...signature, 0),
      filled(0),
      filled(255),
      new Uint8Array(3 << 20),
    ]) {
      expect(verifies({ signature: bytes })).toBe(false);
    }
  });

  test.each(PROFILES)('under %s verifies as that profile and no other', (profile) => {
    const made = sign({ ...signed, profile });
    expect(PROFILES.filter((only) => verifies({ signature: made, profile: only }))).toEqual([profile]);
    expect(verifies({ profile })).toBe(profile === 'fast');
  });

  test('refuses bad arguments by name', async () => {
    for (const call of [(changes) => sign({ ...signed, ...changes }), verifies]) {
      await refusal(() => call({ profile: 'tiny' }), 'unknown-scheme', /fast, balanced, short/);
      await refusal(() => call({ profile: 1 }), 'invalid-argument', /profile/);
      await refusal(() => call({ contxt: '' }), 'unknown-option', /contxt/);
      await refusal(() => call({ message: undefined }), 'invalid-argument', /message/);
      await refusal(() => call({ message: new Blob([]) }), 'invalid-argument', /MessageDigest/);
      await refusal(() => call({ message: '\ud800' }), 'invalid-argument', /surrogate/);
      await refusal(() => call({ context: null }), 'invalid-argument', /context/);
      await refusal(() => call({ context: new Uint8Array((1 << 20) + 1) }), 'too-large', /context/);
    }
    await refusal(() => verifies({ signature: hex(signature) }), 'invalid-argument', /signature/);
  });

  test('reads views into larger buffers, and leaves them unchanged', () => {
    const buffer = Buffer.concat([Buffer.from('-messagecontext'), signature, Buffer.from('-')]);
    const before = hex(buffer);
    const views = { message: buffer.subarray(1, 8), context: buffer.subarray(8, 15) };
    expect(verifies({ ...views, signature: buffer.subarray(15, -1) })).toBe(true);
    expect(verifies({ signature: sign(views) })).toBe(true);
    expect(hex(buffer)).toBe(before);
  });

  test('shares nothing with another of the same message', () => {
    expectUnrelated([signature, sign(signed)]);
  });
});

/** No 16 bytes, and so no salt, seed, commitment or correction, are in two of the signatures. */
function expectUnrelated(signatures) {
  const owners = new Map();
  const shared = [];
  for (const [index, signature] of signatures.entries()) {
    // The padding is zeros in all of them.
    const end = signature.findLastIndex((byte) => byte !== 0);
    for (let start = 0; start + 16 <= end; start++) {
      const window = hex(signature.subarray(start, start + 16));
      if (owners.has(window)) shared.push([owners.get(window), index, start]);
      owners.set(window, index);
    }
  }
  expect(shared).toEqual([]);
}

test('with stuck randomness, no two statements or signers share a tree', async () => {
  const [alone, wider] = [await ringOf([key]), await ringOf([key, other, third])];
  await withStuckRandomness(() => {
    expect(key.sign(signed)).toEqual(key.sign(signed));
    expectUnrelated([
      ...PROFILES.map((profile) => key.sign({ ...signed, profile })),
      key.sign({ ...signed, message: 'another' }),
      key.sign({ ...signed, context: 'another' }),
      other.sign(signed),
      ...[alone, ring, wider].map((members) => members.sign({ key, ...signed })),
      ring.sign({ key, ...signed, profile: 'balanced' }),
      ring.sign({ key: other, ...signed }),
    ]);
  });
});

test('a plain signature is not one of a ring of one, nor the reverse, even under the other header', async () => {
  const alone = await ringOf([key]);
  const [plain, ringed] = [key.sign(signed), alone.sign({ key, ...signed })];
  expect(alone.verify({ ...signed, signature: ringed })).toBe(true);
  for (const signature of [plain, withByte(plain, 1, ringed[1])]) {
    expect(alone.verify({ ...signed, signature })).toBe(false);
  }
  for (const signature of [ringed, withByte(ringed, 1, plain[1])]) {
    expect(key.publicKey.verify({ ...signed, signature })).toBe(false);
  }
});

test.each([
  ['am2', 'fast', 5500],
  ['am2', 'balanced', 4700],
  ['am2', 'short', 4100],
  ['am1', 'fast', 5350],
  ['am1', 'balanced', 4600],
  ['am1', 'short', 4000],
])('an %s %s signature has at most %i bytes', async (scheme, profile, target) => {
  const [signer] = await signingKeys(1, scheme);
  expect(signer.sign({ ...signed, profile }).length).toBeLessThanOrEqual(target);
});

// In am2, each repetition has 16 bytes more.
test.each([
  ['am2', 27, 'fast', 5750 + 16 * 16],
  ['am2', 1024, 'fast', 9000 + 16 * 16],
  ['am2', 729, 'short', 5500 + 9 * 16],
  ['am1', 27, 'fast', 5750],
  ['am1', 1024, 'fast', 9000],
  ['am1', 729, 'short', 5500],
])('for an %s ring of %i, a %s signature has at most %i bytes', async (scheme, size, profile, target) => {
  const [signer] = await signingKeys(1, scheme);
  const signature = (await ringAround(signer, size)).sign({ key: signer, ...signed, profile });
  expect(signature.length).toBeLessThanOrEqual(target);
});
