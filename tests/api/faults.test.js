// A faulty answer can give a MAYO key away. With a bit of the expanded key flipped, none may leave.
import { IssuerKey } from 'pqveil/blind';
import * as mayo from 'pqveil/mayo';
import { expect, test } from 'vitest';
import { seedsInMemory } from '../blind/support/issuer-memory.js';
import { hex, refusal, withStuckRandomness } from '../support/checks.js';
import { memories } from '../support/memory.js';

const message = 'message';
const TRIALS = 60;
const BLOCK_BYTES = 32;
/** One block in this many bytes is looked at. It is no multiple of a matrix's row. */
const STRIDE = 37 * BLOCK_BYTES;

/**
 * Views of the blocks of memory that have changed since `before` and hold field elements
 * alone, one to a byte. These are the key's matrices: a flipped pointer could make a call run for ever.
 */
function matrixBlocks(before) {
  return memories.flatMap(({ buffer }, module) => {
    const [memory, blocks] = [Buffer.from(buffer), []];
    for (let at = 0; at < memory.length; at += STRIDE) {
      const block = memory.subarray(at, at + BLOCK_BYTES);
      if (before[module]?.subarray(at, at + BLOCK_BYTES).equals(block)) continue;
      if (block.every((byte) => byte < 16) && block.filter(Boolean).length > BLOCK_BYTES / 2)
        blocks.push(block);
    }
    return blocks;
  });
}

/**
 * Flips one bit after another, spread over the matrices that `load` expands. `answer` must give the same bytes as
 * without the fault, or throw and then work again. Returns how many times it threw.
 */
async function countDetected(load, answer) {
  const before = memories.map(({ buffer }) => Buffer.from(buffer.slice(0)));
  const key = await load();
  const right = hex(await answer(key));
  let detected = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    // After a fault the key is expanded afresh, perhaps elsewhere.
    const blocks = matrixBlocks(before);
    const block = blocks[Math.floor(((trial + 0.5) / TRIALS) * blocks.length)];
    const [at, bit] = [trial % BLOCK_BYTES, 1 << (trial % 4)];
    const faulty = block[at] ^ bit;
    block[at] = faulty;
    const outcome = await answer(key).then(hex, (error) => error.code);
    if (outcome === 'fault-detected') {
      detected++;
      expect(hex(await answer(key))).toBe(right);
    } else {
      expect(outcome).toBe(right);
      if (block[at] === faulty) block[at] ^= bit;
    }
  }
  key.dispose();
  return detected;
}

test.each(['mayo1-fast', 'uov-fast', 'shake-mayo1-fast'])(
  'a %s issuer never gives another response, and recovers',
  async (scheme) => {
    const generated = await IssuerKey.generate({ scheme });
    const [text, { request }] = [generated.toText(), generated.publicKey.request({ message })];
    generated.dispose();
    const answer = (key) => withStuckRandomness(() => key.issue(request));
    expect(await countDetected(() => IssuerKey.fromText(text), answer)).toBeGreaterThan(TRIALS / 10);
  },
);

test.each(['mayo1', 'mayo2'])('a %s signer never gives another signature, and recovers', async (scheme) => {
  const generated = await mayo.SigningKey.generate({ scheme });
  const text = generated.toText();
  generated.dispose();
  const answer = (key) => withStuckRandomness(() => key.sign({ message }));
  expect(await countDetected(() => mayo.SigningKey.fromText(text), answer)).toBeGreaterThan(TRIALS / 10);
});

// Such a response would be a valid preimage, so a check against the public map alone would miss it.
test.each([0, 1])("a fault in the coins of an issuer's expansion %i is caught too", async (copy) => {
  const issuer = await IssuerKey.generate();
  const { request } = issuer.publicKey.request({ message });
  const response = issuer.issue(request);
  const seeds = seedsInMemory(issuer);
  expect(seeds).toHaveLength(2);
  seeds[copy][0] ^= 1;
  await refusal(() => issuer.issue(request), 'fault-detected');
  expect(issuer.issue(request)).toEqual(response);
});
