import * as mayo from 'pqveil/mayo';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { openKeys } from '../support/key-fixtures.js';
import { MAYO_SCHEMES } from './support/mayo.js';

test.each(MAYO_SCHEMES)('a stored %s key opens, and its signature verifies', async (scheme) => {
  const fixture = readFixture(`mayo-${scheme}`);
  const publicKey = await openKeys(mayo, fixture);
  expect(publicKey.scheme).toBe(scheme);
  expect(publicKey.verify({ signature: fixture.bytes.signature, message: fixture.text.message })).toBe(true);
});
