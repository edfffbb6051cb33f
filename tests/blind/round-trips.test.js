import { expect, test } from 'vitest';
import { memories } from '../support/memory.js';
import { isSlow, issuedUnder, LAZY_SCHEMES, longestToken, MOST_MEMORY_MIB } from './support/blind-modules.js';

// The compat tests verify a stored token of each slow scheme, and the benchmark runs them whole.
const schemes = LAZY_SCHEMES.filter((scheme) => !isSlow(scheme));

test.each(schemes)('%s makes a valid token, within its size and memory', async (scheme) => {
  const { publicKey, signed, pending, response, credential } = await issuedUnder(scheme);
  const token = credential.show({ context: 'context' });
  expect(publicKey.verify({ token, context: 'context', ...signed })).toBe(true);
  expect(publicKey.scheme).toBe(scheme);
  expect(publicKey.sizes).toEqual({
    request: pending.request.length,
    response: response.length,
    token: token.length,
  });
  expect(token.length).toBeLessThanOrEqual(longestToken(publicKey));
  expect(Math.max(...memories.map(({ buffer }) => buffer.byteLength))).toBeLessThan(MOST_MEMORY_MIB << 20);
});
