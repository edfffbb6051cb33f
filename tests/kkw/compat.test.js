import * as kkw from 'pqveil/kkw';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { openKeys } from '../support/key-fixtures.js';
import { KKW_SCHEMES } from './support/kkw.js';

test.each(KKW_SCHEMES)('a stored %s key opens, and its signature verifies', async (scheme) => {
  const fixture = readFixture(scheme);
  const { message, context } = fixture.text;
  const publicKey = await openKeys(kkw, fixture);
  expect(publicKey.scheme).toBe(scheme);
  expect(publicKey.verify({ signature: fixture.bytes.signature, message, context })).toBe(true);
});
