// A one-more issuer has one preimage for each target and its multiples, and a holder takes one response.
import { IssuerKey, PendingCredential } from 'pqveil/blind';
import { describe, expect, test } from 'vitest';
import { hex, refusal } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { issued, KINDS, TARGET_START } from './support/blind.js';
import { anotherResponse } from './support/issuer-memory.js';

const HEADER_BYTES = 3;

/** The product in GF(16), modulo x⁴ + x + 1. */
function multiply(a, b) {
  let product = 0;
  for (let bit = 0; bit < 4; bit++) if ((b >> bit) & 1) product ^= a << bit;
  for (let bit = 6; bit >= 4; bit--) if ((product >> bit) & 1) product ^= 0b10011 << (bit - 4);
  return product;
}

/** A copy with every element from byte `start` on multiplied by `factor`. */
const scaled = (bytes, start, factor) =>
  bytes.map((byte, at) =>
    at < start ? byte : multiply(byte & 15, factor) | (multiply(byte >> 4, factor) << 4),
  );

const fresh = async (options) => (await IssuerKey.generate(options)).toText();

describe.each([
  ['mayo1-fast', () => fresh()],
  ['a tracing mayo1-fast', () => fresh({ tracing: true })],
  ['uov-fast', () => fresh({ scheme: 'uov-fast' })],
  ['mayo3-fast', () => fresh({ scheme: 'mayo3-fast' })],
  ['a format-1 mayo1-fast', () => readFixture('blind-mayo1-fast').text.secretKey],
])('under %s key', async (_, makeText) => {
  const text = await makeText();
  const { issuer, publicKey, pending, response } = await issued({ issuer: await IssuerKey.fromText(text) });
  const { request } = pending;
  // Disposing drops the expanded key, as a restart would.
  issuer.dispose();

  async function afterRestart(asked) {
    const key = await IssuerKey.fromText(text);
    const answer = key.issue(asked);
    key.dispose();
    return answer;
  }

  test('a repeated request gets the same response', async () => {
    const key = await IssuerKey.fromText(text);
    for (const again of [key.issue(request), key.issue(request)]) expect(again).toEqual(response);
  });

  test('the 15 multiples of a target have one id, and get multiples of one preimage', async () => {
    const asked = new Set();
    for (let root = 1; root < 16; root++) {
      const multiple = scaled(request, TARGET_START, multiply(root, root));
      asked.add(hex(multiple));
      expect(hex(await afterRestart(multiple))).toBe(hex(scaled(response, HEADER_BYTES, root)));
      expect(publicKey.requestId(multiple)).toBe(publicKey.requestId(request));
    }
    expect(asked.size).toBe(15);
  });

  test('so do those of a target whose only nonzero element is its last', async () => {
    const sparse = request.slice().fill(0, TARGET_START).fill(0x70, -1);
    const answer = await afterRestart(sparse);
    expect(answer.subarray(HEADER_BYTES).some(Boolean)).toBe(true);
    expect(await afterRestart(scaled(sparse, TARGET_START, 4))).toEqual(scaled(answer, HEADER_BYTES, 2));
  });

  test('the zero target gets zero, which says nothing of the key', async () => {
    const answer = await afterRestart(request.slice().fill(0, TARGET_START));
    expect(answer).toEqual(response.slice().fill(0, HEADER_BYTES));
  });

  // Preimages with the same vinegar would differ by a vector of the oil space.
  test('targets that differ in their last element get unrelated preimages', async () => {
    const answer = await afterRestart(request.with(-1, request.at(-1) ^ 0x10));
    expect(answer.filter((byte, index) => byte === response[index]).length).toBeLessThan(25);
  });
});

// Proofs of two preimages on one tree would reveal the request.
test.each(KINDS)(
  "a %s credential refuses a dishonest issuer's second valid response, also after a restart",
  async (kind) => {
    const { issuer, publicKey, pending, waiting, credential } = await issued({ kind });
    const second = anotherResponse(issuer, pending.request);
    const stored = credential.toBytes();
    const restored = await PendingCredential.fromBytes(pending.toBytes(), { publicKey });
    for (const each of [pending, restored]) await refusal(() => each.finalize(second), 'already-finalized');
    expect(credential.toBytes()).toEqual(stored);
    // Which is why a pending credential must not be copied.
    const copy = await PendingCredential.fromBytes(waiting, { publicKey });
    expect(copy.finalize(second).toBytes()).not.toEqual(stored);
  },
);
