// No branch, address or division in the shipped `pqveil/kkw` may depend on a key's preimage.

import { init, SigningKey } from 'pqveil/kkw';
import { expect, test } from 'vitest';
import { expectConstantTime } from '../support/constant-time/expectations.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { variations } from '../support/constant-time/tracer/trace.js';
import { REJECT, withZeroed, zeroingHooks } from '../support/constant-time/zeroed-fields.js';

/** The seed is in the public key, and its matrices are drawn by rejection. With it zeroed, all keys have the same. */
const MATRICES = ['matrices seed'];
/** The fields that a verifier reads or recomputes. With them zeroed, all proofs meet the same challenge. */
const CHALLENGE = ['key', 'salt', 'tree', 'corrections', 'online'];
/** With these zeroed, all proofs have the same tree. */
const TREE = ['secret', 'randomness'];

const hooks = zeroingHooks((address, length) => traced.bytes(address, length));
const traced = await loadTraced('kkw', init, { hooks });

const stored = [];
for (let index = 0; index < 3; index++) {
  const key = await withSeed(index, () => SigningKey.generate());
  stored.push({ bytes: key.toBytes(), text: key.toText() });
  // Or it would stay expanded in the cache.
  key.dispose();
}

test.each([
  ['generated', () => SigningKey.generate()],
  ['generated at level 5', () => SigningKey.generate({ scheme: 'kkw5-fast' })],
  ['expanded', ({ bytes }) => SigningKey.fromBytes(bytes)],
  ['read from text', ({ text }) => SigningKey.fromText(text)],
])('keys are all %s alike, given the matrices', async (_, load) => {
  const run = async (key) => (await load(key)).publicKey.toBytes();
  expectConstantTime(await withZeroed(MATRICES, () => traced.traces(stored, { run })));
});

// The schemes run the same code, so the quickest stands for them.
const signingTraces = (fields) =>
  withZeroed([...MATRICES, ...fields], () =>
    traced.traces(stored, {
      prepare: ({ bytes }) => SigningKey.fromBytes(bytes),
      run: (key) => key.sign({ message: 'message', context: 'context' }),
    }),
  );

test('signing is alike for every key, given the tree and the challenge', async () => {
  expectConstantTime(await signingTraces([...CHALLENGE, ...TREE]), REJECT);
});

test('signing lets the tree reach only the rejection of codes', async () => {
  expect(Object.keys(variations(await signingTraces(CHALLENGE)))).toEqual([REJECT]);
});
