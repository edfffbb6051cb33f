// The shipped WebAssembly against the plain reference's honest and cheating KKW signers.
// A deviation that the challenge cannot see must verify, which shows that its twin fails for the deviation alone.

import { SigningKey, VerifyingKey } from 'pqveil/kkw';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('kkw', []);

async function verifies({ publicKey, signature, message, context }) {
  return (await VerifyingKey.fromBytes(publicKey)).verify({ signature, message, context });
}

afterEach(() => vi.restoreAllMocks());

describe.each(casesOf('honest'))("the reference's %s signature", (_, entry) => {
  test('verifies', async () => {
    expect(await verifies(entry)).toBe(true);
  });

  test('is what the same randomness gives', async () => {
    const key = await SigningKey.fromBytes(entry.secretKey);
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
      bytes.set(entry.randomness);
      return bytes;
    });
    expect(key.sign({ message: entry.message, context: entry.context })).toEqual(entry.signature);
  });
});

describe.each([
  ['accepts', 'control', true],
  ['refuses', 'forgery', false],
])('verify() %s', (_, kind, isValid) => {
  test.each(casesOf(kind))('%s', async (_, entry) => {
    expect(await verifies(entry)).toBe(isValid);
  });
});
