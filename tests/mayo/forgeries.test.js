// The shipped WebAssembly against the plain reference's near misses. A flipped bit spoils nearly every equation,
// so it cannot show that each one is compared, or that the salt's length is.

import { VerifyingKey } from 'pqveil/mayo';
import { describe, expect, test } from 'vitest';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('mayo', []);

describe.each([
  ['signature', true],
  ['forgery', false],
])("the reference's %s verifies as %s", (kind, isValid) => {
  test.each(casesOf(kind))('with %s', async (_, { publicKey, message, signature }) => {
    const key = await VerifyingKey.fromRaw({ scheme: 'mayo1', bytes: publicKey });
    expect(key.verify({ signature, message })).toBe(isValid);
  });
});
