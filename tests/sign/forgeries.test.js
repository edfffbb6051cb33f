// The shipped WebAssembly against the plain reference's honest and cheating signers.

import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { withoutHedge } from '../support/hedge.js';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('sign', ['profile']);

async function verifies({ ring, publicKey, signature, message, context }) {
  const signers = await (ring ? Ring.fromBytes(ring) : VerifyingKey.fromBytes(publicKey));
  return signers.verify({ signature, message, context });
}

afterEach(() => vi.restoreAllMocks());

describe.each(casesOf('honest'))("the reference's %s", (_, entry) => {
  test('verifies', async () => {
    expect(await verifies(entry)).toBe(true);
  });

  test('is what the same randomness gives', async () => {
    const { message, context, profile } = entry;
    const key = await SigningKey.fromBytes(entry.secretKey);
    const ring = entry.ring && (await Ring.fromBytes(entry.ring));
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
      bytes.set(entry.randomness);
      return bytes;
    });
    const options = { message, context, profile };
    const sign = () => (ring ? ring.sign({ key, ...options }) : key.sign(options));
    expect(await withoutHedge(sign)).toEqual(entry.signature);
  });
});

describe('verify() refuses', () => {
  test.each(casesOf('forgery'))('%s', async (_, entry) => {
    expect(await verifies(entry)).toBe(false);
  });
});
