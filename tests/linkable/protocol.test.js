import { createHash } from 'node:crypto';
import { LinkableRing, MemberKey, MemberPublicKey, MessageDigest } from 'pqveil/linkable';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { expectRedacted, flipped, hex, refusal } from '../support/checks.js';
import { tamperings } from '../support/proof-fields.js';
import { memberKeys, ringAround, ringOf } from './support/members.js';

const [scope, message, context] = ['https://example.com/polls/7', 'yes', 'a ballot'];
const [outsider, ...keys] = await memberKeys(4);
const [key] = keys;
const ring = await ringOf(keys);
const vote = { scope, message, context, ...ring.sign({ key, scope, message, context }) };
const post = { message, context, signature: ring.signUnlinkable({ key, message, context }) };
afterEach(() => vi.restoreAllMocks());

// Members are transposed in chunks of 64, weighed in 512s, and the last digit of a position counts 2^18.
test.each([1, 64, 65, 513, 2 ** 18 + 1])('any place in a ring of %i signs, alike', async (size) => {
  for (const position of new Set([0, Math.floor(size * 0.7), size - 1])) {
    const sized = await ringAround(key, size, position);
    const { signature, tag } = sized.sign({ key, scope, message });
    expect([sized.size, signature.length, tag]).toEqual([size, vote.signature.length, vote.tag]);
    expect(sized.verify({ signature, tag, scope, message })).toBe(true);
    expect([sized.has(key.publicKey), sized.has(outsider.publicKey)]).toEqual([true, false]);
  }
});

test.each([
  ['fast', 12_633, 'short'],
  ['balanced', 10_534, 'fast'],
  ['short', 9092, 'balanced'],
])('%s takes %i bytes with the same tag, and is no other profile', (profile, bytes, other) => {
  const signed = { scope, message, ...ring.sign({ key, scope, message, profile }) };
  expect([signed.signature.length + signed.tag.length / 2, signed.tag]).toEqual([bytes, vote.tag]);
  expect([undefined, profile, other].map((profile) => ring.verify({ ...signed, profile }))).toEqual([
    true,
    true,
    false,
  ]);
  const signature = ring.signUnlinkable({ key, message, profile });
  const unlinkable = [profile, other].map((profile) =>
    ring.verifyUnlinkable({ signature, message, profile }),
  );
  expect(unlinkable).toEqual([true, false]);
});

describe('a tag', () => {
  test("is the key's own, for a scope as text or as bytes", () => {
    expect(vote.tag).toMatch(/^[0-9a-f]{64}$/);
    expect([key.tag({ scope }), key.tag({ scope: Buffer.from(scope) })]).toEqual([vote.tag, vote.tag]);
    expect(ring.sign({ key, scope, message: 'no' }).tag).toBe(vote.tag);
  });

  test('differs for each member and each scope', () => {
    const scopes = [scope, `${scope}\0`, `${scope}0`, scope.toUpperCase()];
    expect(new Set(keys.flatMap((key) => scopes.map((scope) => key.tag({ scope })))).size).toBe(12);
  });

  test('has one spelling', () => {
    const { tag } = vote;
    const spellings = [
      tag.toUpperCase(),
      `0x${tag}`,
      ` ${tag}`,
      `${tag}\n`,
      `${tag}0`,
      `${tag}00`,
      tag.slice(0, 32),
      '',
    ];
    expect(spellings.filter((tag) => ring.verify({ ...vote, tag }))).toEqual([]);
  });
});

describe('a signature fails with', () => {
  test('nothing, as it was made', () => {
    expect([ring.verify(vote), ring.verifyUnlinkable(post)]).toEqual([true, true]);
  });

  test('a member added, removed or replaced', async () => {
    for (const members of [[...keys, outsider], keys.slice(0, -1), keys.with(-1, outsider)]) {
      const changed = await ringOf(members);
      expect([changed.verify(vote), changed.verifyUnlinkable(post)]).toEqual([false, false]);
    }
  });

  test('another message or context', () => {
    for (const change of [{ message: 'no' }, { context: 'a post' }, { context: undefined }]) {
      expect(ring.verify({ ...vote, ...change })).toBe(false);
      expect(ring.verifyUnlinkable({ ...post, ...change })).toBe(false);
    }
  });

  test('another scope or tag', () => {
    const changes = [
      { scope: 'another' },
      { scope: 'another', tag: key.tag({ scope: 'another' }) },
      { tag: keys[1].tag({ scope }) },
      ...[0, 255].map((bit) => ({ tag: hex(flipped(Uint8Array.from(Buffer.from(vote.tag, 'hex')), bit)) })),
    ];
    expect(changes.filter((change) => ring.verify({ ...vote, ...change }))).toEqual([]);
  });

  test("the other kind's call, even under that kind's header", () => {
    const under = ({ signature }, model) => signature.with(1, model.signature[1]);
    for (const signature of [post.signature, under(post, vote)])
      expect(ring.verify({ ...vote, signature })).toBe(false);
    for (const signature of [vote.signature, under(vote, post)])
      expect(ring.verifyUnlinkable({ ...post, signature })).toBe(false);
  });

  test.each([
    ['verify', vote, 431],
    ['verifyUnlinkable', post, 231],
  ])('any field changed, in %s()', (verify, signed, witness) => {
    const copies = tamperings(signed.signature, { witness, degree: 16 });
    expect(copies.filter(([, signature]) => ring[verify]({ ...signed, signature }))).toEqual([]);
  });
});

test('signatures differ between runs, even if the random source repeats', () => {
  vi.spyOn(crypto, 'getRandomValues').mockImplementation((array) => array.fill(7));
  const votes = [0, 1].map(() => hex(ring.sign({ key, scope, message }).signature));
  const posts = [0, 1].map(() => hex(ring.signUnlinkable({ key, message })));
  expect(new Set([...votes, ...posts]).size).toBe(4);
});

test('a digest stands for its message', async () => {
  const digest = await MessageDigest.from(new Blob(['y', 'es']));
  expect(ring.verify({ ...vote, message: digest })).toBe(true);
  const signature = ring.signUnlinkable({ key, message: digest });
  expect(ring.verifyUnlinkable({ signature, message })).toBe(true);
});

test('a ring is a set, whose id is the SHA-256 of its bytes', async () => {
  expect(ring.id).toBe(createHash('sha256').update(ring.toBytes()).digest('hex'));
  const same = [
    await ringOf(keys.toReversed()),
    await LinkableRing.from(new Set(ring.members()).values()),
    await LinkableRing.fromBytes(ring.toBytes()),
    await LinkableRing.fromText(JSON.parse(JSON.stringify(ring))),
  ];
  for (const again of same) expect([again.id, again.size, again.verify(vote)]).toEqual([ring.id, 3, true]);
  const bytesOf = (publicKey) => hex(publicKey.toBytes());
  expect(ring.members().map(bytesOf)).toEqual(keys.map(({ publicKey }) => bytesOf(publicKey)).sort());
});

test('a ring keeps no reference to bytes that it is given or gives', async () => {
  const pooled = Buffer.from(ring.toBytes());
  const loading = LinkableRing.fromBytes(pooled);
  pooled.fill(0);
  const loaded = await loading;
  loaded.toBytes().fill(0);
  expect(loaded.toBytes()).toEqual(ring.toBytes());
});

test('keys are read back from bytes and text, and a secret one is redacted until it is disposed of', async () => {
  const { publicKey } = key;
  expect(publicKey.keyId).toBe(createHash('sha256').update(publicKey.toBytes()).digest('hex'));
  expect((await MemberPublicKey.fromBytes(publicKey.toBytes())).keyId).toBe(publicKey.keyId);
  expect((await MemberPublicKey.fromText(`"${publicKey.toText()}"\r\n`)).keyId).toBe(publicKey.keyId);
  for (const copy of [await MemberKey.fromBytes(key.toBytes()), await MemberKey.fromText(key.toText())]) {
    expect([copy.scheme, copy.publicKey.keyId, copy.tag({ scope })]).toEqual([
      'linkable',
      publicKey.keyId,
      vote.tag,
    ]);
    expectRedacted(copy, 'MemberKey');
    copy.dispose();
    await refusal(() => copy.tag({ scope }), 'disposed');
    await refusal(() => ring.sign({ key: copy, scope, message }), 'disposed');
  }
});
