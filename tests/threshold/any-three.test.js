// More than three members, of which any three serve.
import { inspectShare, localLinks } from 'pqveil/threshold';
import { describe, expect, test } from 'vitest';
import { hex, refusal } from '../support/checks.js';
import { changeOf, expectSharing, expectUntouched } from './support/changes.js';
import { firstAfterProducts, freshOf, Point, readShare, toNumber, transcript } from './support/formats.js';
import { Group, member, membersOf } from './support/group.js';
import { masterKey, userKey } from './support/lakey.js';
import { five, four, three } from './support/sharings.js';
import { expectFailure, PUBLIC_KEY, REFRESH, SETUP, SIGN } from './support/trio.js';

const ALL = [0, 1, 2, 3, 4];
const resultOf = (shares) => ({ publicKeys: [userKey(masterKey(shares), 'alice').publicKey] });
const spoilAcknowledgements = ({ round }) => (round === 5 ? new Uint8Array() : undefined);

test('every three of four give the key of the plain function, and store nothing', async () => {
  const group = await Group.open(four);
  for (const absent of [0, 1, 2, 3]) {
    const among = [3, 2, 1, 0].filter((index) => index !== absent);
    expect(await group.run(PUBLIC_KEY, { among })).toEqual(Array(3).fill(resultOf(four)));
  }
  expectUntouched(group, four);
});

test('three of seven sign in as many bytes as three of three', async () => {
  const seven = await Group.sharesOf(...ALL, 5, 6);
  const [large, small] = [await Group.open(seven), await Group.open(three)];
  await large.run(REFRESH, { among: [...ALL, 5, 6] });
  expect(expectSharing(large.shares, [...ALL, 5, 6])).toEqual(masterKey(seven));
  expect((await large.run(SIGN, { among: [1, 4, 6] }))[0]).toMatchObject(resultOf(seven));
  await small.run(SIGN);
  const bytes = ({ sent }) => sent.reduce((sum, { message }) => sum + message.length, 0);
  expect(bytes(large)).toBe(bytes(small));
});

test('an absent party cannot compute the nonce, even with every message of the first round', async () => {
  const [group, among] = [await Group.open(four), [0, 1, 3]];
  const [{ signatures }] = await group.run(SIGN, { among });
  const greetings = among.map((index) =>
    group.sent.find(({ from }) => from === index).message.subarray(4, -32),
  );
  const [epochs, absent] = [four.map((share) => readShare(share).current), readShare(four[2]).current];
  const id = transcript('id', ['greetings', Buffer.concat(greetings)], ['epoch', absent.name])('id')(64);
  const pairs = [
    [0, 1],
    [0, 3],
    [1, 3],
  ];
  const isNonce = (seeds, fresh = (pair) => freshOf(group.sent, pair)) =>
    Point.BASE.multiply(firstAfterProducts(id, seeds, pairs.map(fresh))).x ===
    toNumber(signatures[0].signature.subarray(0, 32));

  const seeds = pairs.map(([a, b]) => epochs[a].seeds[b]);
  expect(isNonce(seeds)).toBe(true);
  expect(isNonce(seeds, () => Buffer.alloc(64))).toBe(false);
  expect(seeds.filter((seed) => Buffer.from(four[2]).includes(seed))).toEqual([]);
  for (const side of [0, 1]) expect(isNonce(pairs.map((pair) => absent.seeds[pair[side]]))).toBe(false);
});

test('two requests that name different threes end at the greeting', async () => {
  const group = await Group.open(five);
  // Party 1 also hears from party 3, so both stories are complete for it and for party 0.
  const parties = (index) => (index % 2 ? [0, 1, 3] : [0, 1, 2]);
  const [first] = await group.attempt(SIGN, { among: [0, 1, 2, 3], parties });
  expectFailure(first, 'request-mismatch', { peer: 1, message: /another three/ });
  expect(group.sent.filter(({ round }) => round > 1)).toEqual([]);
});

describe('a list that does not fit is refused, and nothing is sent or stored:', () => {
  const strange = [member(0), member(1, 99), member(2)];

  test.each([
    ['no three are named', SIGN, {}, 'invalid-argument', /Name them in parties/],
    ['four are named', SIGN, { parties: [0, 1, 2, 3] }, 'invalid-argument', /not 4/],
    ['one is named twice', SIGN, { parties: [0, 1, 1] }, 'invalid-argument', /twice/],
    ['this party is not named', SIGN, { parties: [1, 2, 3] }, 'invalid-argument', /not among/],
    ['a stranger', SIGN, { parties: [0, 1, 5] }, 'wrong-membership', /Party 5 is no member/],
    [
      'another certificate',
      SIGN,
      { parties: [0, 1, 2], members: strange },
      'wrong-membership',
      /Party 1 has/,
    ],
    [
      'no certificate where one is recorded',
      SIGN,
      { parties: [0, 1, 2], members: strange.with(1, { index: 1 }) },
      'wrong-membership',
      /Party 1 has/,
    ],
    ['one off the link', SIGN, { parties: [0, 1, 3], members: strange }, 'wrong-membership', /Party 3 takes/],
    ['a refresh without a member', REFRESH, { parties: [0, 1, 2, 3] }, 'wrong-membership', /party 4 is one/],
    [
      'a set-up without a member',
      SETUP,
      { members: membersOf(0, 1, 2) },
      'wrong-membership',
      /party 3 is one/,
    ],
    [
      'a certificate twice',
      SETUP,
      { members: strange.with(1, member(1, 1)) },
      'duplicate-member',
      /two indices/,
    ],
  ])('%s', async (_, request, options, code, message) => {
    const group = await Group.open(five, 1);
    const link = { send: () => expect.unreachable(), receive: () => expect.unreachable() };
    await refusal(() => group.parties[0].run({ request, link, ...options }), code, message);
    expectUntouched(group, five);
  });
});

test.each([
  ['certificates', [member(0), member(1), member(2, 99)]],
  ['indices', membersOf(0, 1, 2, 3)],
])('a set-up with other %s at one party stores nothing', async (_, other) => {
  const group = await Group.open();
  const outcomes = await group.attempt(SETUP, {
    members: (index) => (index === 1 ? other : membersOf(0, 1, 2)),
  });
  for (const index of [0, 2]) expectFailure(outcomes[index], 'wrong-membership', { peer: 1 });
  expectUntouched(group, []);
});

test('a party records the certificates of its own link, and none that a peer reports', async () => {
  const [group, servers] = [await Group.open(), [...membersOf(0, 1), { index: 2 }]];
  await group.run(SETUP, { members: (index) => (index === 2 ? undefined : servers) });
  const unnamed = [0, 1, 2].map((index) => ({ index }));
  expect(group.parties.map(({ members }) => members).slice(0, 4)).toEqual([
    servers,
    servers,
    unnamed,
    undefined,
  ]);
  const current = { keyId: hex(masterKey(group.shares).keyId), epoch: 1, members: servers };
  expect(await inspectShare(group.shares[1])).toEqual({ index: 1, current, isRebuildable: true });
  await refusal(() => inspectShare(group.shares[1].subarray(0, 3)), 'truncated');
});

test('by default every member refreshes', async () => {
  const { parties } = await Group.open(four, 4);
  const results = localLinks(4).map((link, index) => parties[index].run({ request: REFRESH, link }));
  expect((await Promise.all(results)).map(({ epoch }) => epoch)).toEqual([2, 2, 2, 2]);
});

describe('an epoch that is not committed', () => {
  test('is neither settled nor erased by three of five, who serve all the same', async () => {
    const group = await Group.open(five);
    await group.attempt(REFRESH, { among: ALL, alter: spoilAcknowledgements });
    const stored = group.shares.with(4, five[4]);
    for (const among of [ALL.slice(0, 3), ALL.slice(2)]) {
      const serving = await Group.open(stored);
      expect((await serving.run(PUBLIC_KEY, { among }))[0]).toEqual(resultOf(five));
      expectUntouched(serving, stored);
      expect(serving.parties[2].pending).toMatchObject({ epoch: 2, members: membersOf(...ALL) });
    }
  });

  test('serves old members and new while only some have finished an addition', async () => {
    const group = await Group.open(three);
    const change = changeOf(three, 'add', membersOf(0, 1, 2, 3), { newcomers: [3] });
    await group.attempt(change, {
      alter: ({ round, to }) => (round === 6 && to ? new Uint8Array() : undefined),
    });
    expect(group.parties.slice(0, 4).map(({ epoch }) => epoch)).toEqual([2, 1, 1, undefined]);
    for (const among of [ALL.slice(0, 3), ALL.slice(1, 4)])
      expect((await group.run(PUBLIC_KEY, { among }))[0]).toEqual(resultOf(three));
  });

  test('gives no keys if it is a set-up, which could still be dropped', async () => {
    const group = await Group.open();
    await group.attempt(SETUP, { among: ALL, alter: spoilAcknowledgements });
    const stored = group.shares;
    for (const outcome of await group.attempt(PUBLIC_KEY, { among: [0, 1, 2] }))
      expectFailure(outcome, 'not-set-up');
    for (const outcome of await group.attempt(SETUP, { among: [0, 1, 2] }))
      expectFailure(outcome, 'wrong-membership');
    expectUntouched(group, stored);
    await group.run(SETUP, { among: ALL });
    expect(expectSharing(group.shares, ALL).keyId).toEqual(readShare(stored[0]).pending.keyId);
  });
});
