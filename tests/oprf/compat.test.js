import { OprfKey } from 'pqveil/oprf';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { connected, exchange, MODES } from './support/oprf.js';

// Users encrypt under these outputs, so a change to one loses their data.
test.each(MODES)('a stored %s key opens, and it and its accounts give the same outputs', async (mode) => {
  const { text, bytes } = readFixture(`oprf-${mode}`);
  const { input, context } = text;
  const key = await OprfKey.fromText(text.key);
  expect([key.mode, key.keyId, key.toBytes()]).toEqual([mode, text.keyId, bytes.key]);
  expect((await OprfKey.fromBytes(bytes.key)).toText()).toBe(text.key);
  expect(key.evaluate(input, { context })).toEqual(bytes.output);
  expect(key.evaluate('')).toEqual(bytes.emptyOutput);

  const derived = key.derive(text.account);
  expect(derived.toText()).toBe(text.derivedKey);
  expect(derived.evaluate(input, { context })).toEqual(bytes.derivedOutput);
  expect(exchange(await connected(derived), [input], context)).toEqual([bytes.derivedOutput]);
});
