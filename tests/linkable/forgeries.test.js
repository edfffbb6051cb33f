// The shipped WebAssembly against the plain reference's honest and cheating signers. The reference prints a forgery only
// once its own verifier, with one defence taken out, has accepted it.

import { LinkableRing, MemberKey } from 'pqveil/linkable';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { withoutHedge } from '../support/hedge.js';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('linkable', ['scope', 'tag']);

async function verifies({ ring, signature, scope, tag, message, context }) {
  const members = await LinkableRing.fromBytes(ring);
  return scope
    ? members.verify({ signature, tag, scope, message, context })
    : members.verifyUnlinkable({ signature, message, context });
}

afterEach(() => vi.restoreAllMocks());

describe.each(casesOf('honest'))("the reference's %s signature", (_, entry) => {
  test('verifies', async () => {
    expect(await verifies(entry)).toBe(true);
  });

  test('is what the same randomness gives', async () => {
    const { signature, tag, scope, message, context } = entry;
    const key = await MemberKey.fromBytes(entry.secretKey);
    const ring = await LinkableRing.fromBytes(entry.ring);
    vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes) => {
      bytes.set(entry.randomness);
      return bytes;
    });
    const options = { key, message, context };
    const sign = () => (scope ? ring.sign({ ...options, scope }) : ring.signUnlinkable(options));
    expect(await withoutHedge(sign)).toEqual(scope ? { signature, tag } : signature);
  });
});

test.each(casesOf('odd'))('a selector with %s names the first member', async (_, entry) => {
  expect(await verifies(entry)).toBe(true);
});

test.each(casesOf('forgery'))('is refused: %s', async (_, entry) => {
  expect(await verifies(entry)).toBe(false);
});
