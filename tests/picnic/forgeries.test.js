// The shipped WebAssembly against the plain reference's honest and cheating Picnic signers.
// A deviation that the challenge cannot see must verify, which shows that its twin fails for the deviation alone.

import { VerifyingKey } from 'pqveil/picnic';
import { describe, expect, test } from 'vitest';
import { referenceCases } from '../support/reference-cases.js';

const casesOf = referenceCases('picnic', ['scheme']);

describe.each([
  ['signature', true],
  ['forgery', false],
])("the reference's %s verifies as %s", (kind, isValid) => {
  test.each(casesOf(kind))('with %s', async (_, { scheme, publicKey, message, signature }) => {
    const key = await VerifyingKey.fromRaw({ scheme, bytes: publicKey });
    expect(key.verify({ signature, message })).toBe(isValid);
  });
});
