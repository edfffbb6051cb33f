// No branch, address or division in the shipped `pqveil/sign` and `pqveil/ring` may depend on a key, or on which
// member signs.

import { Ring } from 'pqveil/ring';
import { init, SigningKey } from 'pqveil/sign';
import { describe, expect, test } from 'vitest';
import { expectConstantTime, times } from '../support/constant-time/expectations.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { variations } from '../support/constant-time/tracer/trace.js';
import { REJECT, withZeroed, zeroingHooks } from '../support/constant-time/zeroed-fields.js';
import { SIGN_SCHEMES } from './support/sign.js';

const EXPAND = 'pqveil_schemes::signature::keys::SigningKey::from_bytes';
const SELECTOR = 'pqveil_schemes::signature::ring::Ring::selector';
const GRIND = 'pqveil_proofs::challenge::Grinder::attempt';

/** The fields that a verifier reads or recomputes. With them zeroed, all proofs meet the same challenges. */
const CHALLENGES = ['signers', 'salt', 'tree', 'corrections', 'published', 'messages'];
/** With these zeroed, all proofs have the same tree. */
const TREE = ['hedge seed', 'hedge randomness', 'hedge statement'];

const hooks = zeroingHooks((address, length) => traced.bytes(address, length));
const traced = await loadTraced('sign', init, { heapBytes: 16 << 20, hooks });

const tracesWithZeroed = (fields, signers, run) => withZeroed(fields, () => traced.traces(signers, { run }));

describe.each(SIGN_SCHEMES)('%s', async (scheme) => {
  // More than one block of 128 members.
  const keys = [];
  for (let index = 0; index < 130; index++)
    keys.push(await withSeed(index, () => SigningKey.generate({ scheme })));
  const ring = await Ring.from(keys.map(({ publicKey }) => publicKey));
  const members = ring.members();
  const atPosition = (position) => keys.find(({ publicKey }) => publicKey.keyId === members[position].keyId);
  const signers = [0, 129, 63, 64, 128].map(atPosition);

  describe('keys', () => {
    const stored = times(8, (index) => ({ bytes: keys[index].toBytes(), text: keys[index].toText() }));

    test.each([
      ['generated', () => SigningKey.generate({ scheme })],
      ['expanded', ({ bytes }) => SigningKey.fromBytes(bytes)],
      ['read from text', ({ text }) => SigningKey.fromText(text)],
    ])('are all %s alike', async (_, load) => {
      const run = async (key) => (await load(key)).toBytes();
      expectConstantTime(await traced.traces(stored, { run }), EXPAND);
    });

    test('are all written as text alike', async () => {
      expectConstantTime(await traced.traces(signers, { run: (key) => key.toText() }));
    });
  });

  // A signer may well ask this just before signing.
  test('ring.has is alike for every member', async () => {
    const publicKeys = signers.map(({ publicKey }) => publicKey);
    const traces = await traced.traces(publicKeys, { run: (publicKey) => ring.has(publicKey) });
    expect(traces.map(({ result }) => result)).toEqual(signers.map(() => true));
    expect(variations(traces)).toEqual({});
  });

  const signed = { message: 'message', context: 'context' };

  describe.each([
    ['signing', EXPAND, (key, profile) => key.sign({ ...signed, profile })],
    ['ring signing', SELECTOR, (key, profile) => ring.sign({ key, ...signed, profile })],
  ])('%s', (_, work, sign) => {
    // The profiles run the same code, and the deepest tree is too slow to trace.
    test.each([
      ['fast', signers],
      ['balanced', signers.slice(0, 2)],
    ])('under %s is alike for every signer, given the tree and the challenges', async (profile, chosen) => {
      const traces = await tracesWithZeroed([...CHALLENGES, ...TREE], chosen, (key) => sign(key, profile));
      for (const name of [work, GRIND, REJECT]) expect(traces[0].count('calls', name)).toBeGreaterThan(0);
      expect(variations(traces)).toEqual({});
    });

    test('lets the tree reach only the rejection of codes', async () => {
      const traces = await tracesWithZeroed(CHALLENGES, signers, (key) => sign(key, 'fast'));
      expect(Object.keys(variations(traces))).toEqual([REJECT]);
    });
  });

  test('signing again is alike for every signer, and expands no key', async () => {
    const run = (key) => key.sign(signed);
    function prepare(key) {
      run(key);
      return key;
    }
    const traces = await withZeroed([...CHALLENGES, ...TREE], () => traced.traces(signers, { prepare, run }));
    expect(traces[0].count('calls', EXPAND)).toBe(0);
    expect(variations(traces)).toEqual({});
  });

  test('ring signing is alike whether or not the key has signed before', async () => {
    const prepare = (hasSigned) => hasSigned && signers[0].sign(signed);
    const run = () => ring.sign({ key: signers[0], ...signed });
    const traces = await withZeroed([...CHALLENGES, ...TREE], () =>
      traced.traces([false, true], { prepare, run }),
    );
    expect(traces.map((trace) => trace.count('calls', EXPAND))).toEqual([1, 1]);
  });
});
