// No branch, address or division in the shipped `pqveil/linkable` may depend on a key, or on which member signs.

import { init, LinkableRing, MemberKey, MemberPublicKey } from 'pqveil/linkable';
import { describe, expect, test } from 'vitest';
import { challengeHooks, withFixedChallenges } from '../credential/support/fixed-challenges.js';
import { expectConstantTime } from '../support/constant-time/expectations.js';
import { loadTraced, withSeed } from '../support/constant-time/traced-module.js';
import { variations } from '../support/constant-time/tracer/trace.js';
import { HEADER_BYTES, MEMBER_BYTES, PREFIX_BYTES } from './support/members.js';

const DERIVE = 'pqveil_schemes::linkable::keys::MemberKey::member';
const TAG = 'pqveil_schemes::linkable::keys::MemberKey::tag';
const PASS = 'pqveil_schemes::linkable::pass::add_chunk';

/** The first member, whom every other is added to; the end of a group of 512; and the last, in a short second group. */
const POSITIONS = [0, 511, 586];

const hooks = challengeHooks((...range) => traced.bytes(...range), ['linkable/signature tag']);
const traced = await loadTraced('linkable', init, { hooks });

const keys = [];
for (const position of POSITIONS) keys.push(await withSeed(position, () => MemberKey.generate()));
keys.sort((a, b) => Buffer.compare(a.publicKey.toBytes(), b.publicKey.toBytes()));

/** The key at a position, or a stranger's that differs from the last signer's only at its end, and sorts after it. */
function memberAt(position) {
  const signer = POSITIONS.findLastIndex((each) => each <= position);
  const bytes = Buffer.from(keys[signer].publicKey.toBytes());
  if (position > POSITIONS[signer]) bytes.writeUInt32BE(0xffff_0000 + position, bytes.length - 4);
  return MemberPublicKey.fromBytes(bytes);
}
const ring = await LinkableRing.from(
  await Promise.all(Array.from({ length: POSITIONS.at(-1) + 1 }, (_, position) => memberAt(position))),
);

describe('keys', () => {
  test('are all generated, written and read alike', async () => {
    async function run() {
      const key = await MemberKey.fromText((await MemberKey.generate()).toText());
      return (await MemberKey.fromBytes(key.toBytes())).toBytes();
    }
    expectConstantTime(await traced.traces(keys, { run }), DERIVE);
  });

  test('all make their tags alike', async () => {
    expectConstantTime(
      await traced.traces(keys, { run: (key) => Buffer.from(key.tag({ scope: 'a poll' })) }),
      TAG,
    );
  });
});

describe('whatever the key and its position,', () => {
  test('which are the ones that were chosen', () => {
    const offsetOf = ({ publicKey }) =>
      Buffer.from(ring.toBytes()).indexOf(publicKey.toBytes().subarray(HEADER_BYTES));
    expect(keys.map((key) => (offsetOf(key) - PREFIX_BYTES) / MEMBER_BYTES)).toEqual(POSITIONS);
  });

  // A signer may well ask this just before signing.
  test('ring.has is alike', async () => {
    const traces = await traced.traces(keys, { run: ({ publicKey }) => ring.has(publicKey) });
    expect(traces.map(({ result }) => result)).toEqual([true, true, true]);
    expect(variations(traces)).toEqual({});
  });

  // The profiles differ only in their trees, and the deeper ones are slow to trace.
  test.each([
    ['sign', keys, (key) => ring.sign({ key, scope: 'a poll', message: 'yes' }).signature],
    ['signUnlinkable', [keys[0], keys[2]], (key) => ring.signUnlinkable({ key, message: 'a post' })],
  ])('ring.%s is alike under the same challenges', async (_, signers, sign) => {
    const run = (key) => withFixedChallenges(() => sign(key));
    expectConstantTime(await traced.traces(signers, { run }), PASS);
  });
});
