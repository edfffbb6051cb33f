import { KeyShare } from 'pqveil/mpc';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { PROTOCOLS } from './support/parties.js';
import * as reference from './support/reference.js';

// protocols.test.js holds the protocols to the reference.
test.each(PROTOCOLS)('stored shares of a %s key open, and give the same output', async (protocol) => {
  const { text, bytes } = readFixture(`mpc-${protocol}`);
  const keys = await Promise.all(text.keys.map((key) => KeyShare.fromText(key)));
  const { prf } = keys[0];
  expect([prf.protocol, keys[0].toBytes()]).toEqual([protocol, bytes.key]);
  expect((await KeyShare.fromBytes(bytes.key)).toText()).toBe(text.keys[0]);
  expect(prf.hashInput(text.data)).toEqual(bytes.input);
  expect(prf.evaluate({ keys, inputs: [bytes.input] })).toEqual([bytes.output]);
  expect(reference.evaluate(prf, keys, [bytes.input])).toEqual([bytes.output]);
});
