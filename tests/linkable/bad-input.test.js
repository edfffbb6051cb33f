import { LinkableRing, MemberKey, MemberPublicKey } from 'pqveil/linkable';
import * as mayo from 'pqveil/mayo';
import { Ring } from 'pqveil/ring';
import { MessageDigest, SigningKey, VerifyingKey } from 'pqveil/sign';
import { describe, expect, test } from 'vitest';
import { refusal, withByte } from '../support/checks.js';
import {
  HEADER_BYTES,
  MEMBER_BYTES,
  memberKeys,
  PREFIX_BYTES,
  ringBytesAround,
  ringOf,
} from './support/members.js';

const [scope, message] = ['https://example.com/polls/7', 'yes'];
const [outsider, ...keys] = await memberKeys(4);
const [key] = keys;
const ring = await ringOf(keys);
const vote = { scope, message, ...ring.sign({ key, scope, message }) };

test.each([
  ['missing', undefined, 'invalid-argument', /scope is missing.*signUnlinkable/],
  ['empty', '', 'invalid-argument', /scope is empty/],
  ['of no bytes', new Uint8Array(), 'invalid-argument', /scope is empty/],
  ['null', null, 'invalid-argument', /scope must be/],
  ['a number', 7, 'invalid-argument', /scope must be/],
  ['half a character', '\ud83d', 'invalid-argument', /surrogate/],
  ['over 1 MiB', new Uint8Array(2 ** 20 + 1), 'too-large', /scope/],
])('a scope that is %s throws', async (_, scope, code, pattern) => {
  await refusal(() => ring.sign({ key, scope, message }), code, pattern);
  await refusal(() => ring.verify({ ...vote, scope }), code, pattern);
  await refusal(() => key.tag({ scope }), code, pattern);
});

test('neither kind of call can be taken for the other', async () => {
  const signature = ring.signUnlinkable({ key, message });
  await refusal(() => ring.sign({ key, message }), 'invalid-argument', /scope is missing/);
  await refusal(() => ring.verify({ signature, message }), 'invalid-argument', /scope is missing/);
  await refusal(() => ring.signUnlinkable({ key, scope, message }), 'unknown-option', /"scope"/);
  await refusal(
    () => ring.verifyUnlinkable({ signature, tag: vote.tag, message }),
    'unknown-option',
    /"tag"/,
  );
});

test.each([
  ['no tag', () => ring.verify({ ...vote, tag: undefined }), 'invalid-argument', /^tag/],
  [
    'a tag as bytes',
    () => ring.verify({ ...vote, tag: Buffer.from(vote.tag, 'hex') }),
    'invalid-argument',
    /^tag/,
  ],
  ['a signature as text', () => ring.verify({ ...vote, signature: 'AQ' }), 'invalid-argument', /^signature/],
  ['no message', () => ring.sign({ key, scope }), 'invalid-argument', /^message/],
  ['no key', () => ring.sign({ scope, message }), 'invalid-argument', /MemberKey of pqveil\/linkable/],
  ['a bare scope', () => key.tag(scope), 'invalid-argument', /{ scope }/],
  ['a scheme', () => MemberKey.generate({ scheme: 'am2' }), 'unknown-option', /scheme/],
  [
    'an unknown profile to sign',
    () => ring.sign({ key, scope, message, profile: 'tiny' }),
    'unknown-scheme',
    /fast/,
  ],
  ['an unknown profile to verify', () => ring.verify({ ...vote, profile: 'tiny' }), 'unknown-scheme', /fast/],
  ['an outsider', () => ring.sign({ key: outsider, scope, message }), 'not-a-member', /not in the ring/],
  [
    'an outsider with no tag',
    () => ring.signUnlinkable({ key: outsider, message }),
    'not-a-member',
    /not in/,
  ],
  [
    'a public signer',
    () => ring.sign({ key: key.publicKey, scope, message }),
    'wrong-kind',
    /takes the MemberKey/,
  ],
  [
    'a secret member',
    () => LinkableRing.from([key.publicKey, outsider]),
    'wrong-kind',
    /index 1 is a secret/,
  ],
  [
    'a secret key as a public one',
    () => MemberPublicKey.fromText(key.toText()),
    'wrong-kind',
    /Keep it private/,
  ],
  ['no members', () => LinkableRing.from([]), 'empty-ring', /no members/],
  ['a member twice', () => ringOf([...keys, keys[1]]), 'duplicate-member', /index 3.*index 1/],
  ['a file for a list', () => LinkableRing.from(ring.toText()), 'invalid-argument', /fromText/],
  ['a list of texts', () => LinkableRing.from([key.publicKey.toText()]), 'invalid-argument', /index 0/],
  ['bytes for a file', () => LinkableRing.fromText(ring.toBytes()), 'invalid-argument', /string/],
  ['a constructor', () => new LinkableRing(), 'invalid-argument', /private/],
  ['too long a list', () => LinkableRing.from(Array(2 ** 21 + 1)), 'too-large', /2,097,152/],
  [
    'too many bytes',
    () => LinkableRing.fromBytes(new Uint8Array(PREFIX_BYTES + 2 ** 26 + 1)),
    'too-large',
    /limit/,
  ],
  ['too long a file', () => LinkableRing.fromText('\n'.repeat((384 << 20) + 1)), 'too-large', /limit/],
])('%s is refused', (_, action, code, pattern) => refusal(action, code, pattern));

describe("a ring's bytes", () => {
  const bytes = ring.toBytes();
  const long = ringBytesAround(key, 4097);
  /** The last member is the first of a second piece, and this repeats the one before it. */
  const repeating = Buffer.from(long).copyWithin(-MEMBER_BYTES, -2 * MEMBER_BYTES);
  test.each([
    ['that are empty', new Uint8Array(), 'truncated'],
    ['that end in the size', bytes.subarray(0, PREFIX_BYTES - 1), 'truncated'],
    ['cut short', bytes.subarray(0, -MEMBER_BYTES), 'truncated'],
    ['with a byte more', Uint8Array.of(...bytes, 0), 'malformed'],
    ['out of order', bytes.slice().fill(255, PREFIX_BYTES, PREFIX_BYTES + MEMBER_BYTES), 'malformed'],
    ['with a member twice, in two pieces', repeating, 'malformed'],
    ['that count no members', withByte(bytes.subarray(0, PREFIX_BYTES), HEADER_BYTES, 0), 'empty-ring'],
    ['that count too many', withByte(bytes, PREFIX_BYTES - 1, 255), 'too-large'],
    ['of a newer version', withByte(bytes, 0, 2), 'unsupported-version'],
    ['of a key', key.publicKey.toBytes(), 'wrong-kind'],
    ['of its file', Buffer.from(ring.toText()), 'malformed'],
  ])('%s are refused, and the next ring loads', async (_, bad, code) => {
    await refusal(() => LinkableRing.fromBytes(bad), code);
    expect((await LinkableRing.fromBytes(bytes)).has(key.publicKey)).toBe(true);
  });
});

const signer = await SigningKey.generate();
const plain = await Ring.from([signer.publicKey]);

test.each([
  [
    'pqveil/linkable',
    [LinkableRing, MemberKey, MemberPublicKey],
    ring,
    signer,
    plain,
    /Use it with pqveil\/(sign|ring)/,
  ],
  ['pqveil/ring', [Ring, SigningKey, VerifyingKey], plain, key, ring, /Use it with pqveil\/linkable/],
])(
  "%s says where the other's keys and rings belong",
  async (_, [Rings, Secret, Public], own, foreign, theirs, home) => {
    const { publicKey } = foreign;
    for (const action of [
      () => Rings.from([publicKey]),
      () => own.has(publicKey),
      () => own.sign({ key: foreign, message }),
      () => Secret.fromBytes(foreign.toBytes()),
      () => Secret.fromText(foreign.toText()),
      () => Public.fromBytes(publicKey.toBytes()),
      () => Public.fromText(publicKey.toText()),
      () => Rings.fromBytes(theirs.toBytes()),
      () => Rings.fromText(theirs.toText()),
      () => Rings.from(theirs),
    ])
      await refusal(action, 'wrong-scheme', home);
  },
);

test('pqveil/ring says so too of a linkable ring that is past its own limits', async () => {
  await refusal(() => Ring.fromBytes(ringBytesAround(key, 70_000)), 'too-large', /pqveil\/linkable/);
  await refusal(() => Ring.fromText(ring.toText().repeat(70_000)), 'too-large', /pqveil\/linkable/);
});

test("other subpaths' keys, digests and signatures serve for nothing", async () => {
  const { publicKey } = await mayo.SigningKey.generate();
  await refusal(() => LinkableRing.from([publicKey]), 'wrong-scheme', /take keys of pqveil\/linkable/);
  const digest = await MessageDigest.from(message);
  await refusal(() => ring.sign({ key, scope, message: digest }), 'invalid-argument', /another subpath/);
  expect(ring.verifyUnlinkable({ signature: plain.sign({ key: signer, message }), message })).toBe(false);
  expect(plain.verify({ signature: ring.signUnlinkable({ key, message }), message })).toBe(false);
});
