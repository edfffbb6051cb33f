// Rebuild, add and remove among honest parties.
import { describe, expect, test } from 'vitest';
import { hex } from '../support/checks.js';
import { changeOf, expectSharing, format1, indicesOf, rebuildOf } from './support/changes.js';
import { readShare, sumOf, toEntries } from './support/formats.js';
import { Group, member, membersOf } from './support/group.js';
import { masterKey, userKey } from './support/lakey.js';
import { CHANGES, five, four, three } from './support/sharings.js';
import { expectFailure, PUBLIC_KEY, REFRESH, SETUP, SIGN } from './support/trio.js';

test('a key of format 1 grows to seven parties, loses each share in turn, shrinks, and signs', async () => {
  const master = masterKey(format1());
  let group = await Group.open(format1());
  await group.run(SETUP, { members: membersOf(0, 1, 2) });
  let members = membersOf(0, 1, 2);
  async function change(operation, list, rest) {
    members = list;
    const own = group.shares.filter((_, index) => indicesOf({ members }).includes(index));
    const planned = changeOf(own, operation, members, rest);
    const results = await group.run(planned, { members });
    expect(results).toEqual(members.map(() => ({ keyId: planned.keyId, epoch: planned.epoch + 1 })));
    expect(expectSharing(group.shares, indicesOf(planned))).toEqual(master);
    expect(group.parties[members[0].index].members).toEqual(members);
  }
  async function rebuild(index, certificate) {
    group = await Group.open(group.shares.with(index, undefined));
    const list = members.map((each) => (each.index === index ? member(index, certificate) : each));
    await change('rebuild', list, { newcomers: [index] });
  }

  for (const index of [0, 1, 2]) await rebuild(index, 100 + index);
  await change('add', [...members, member(5)], { newcomers: [5] });
  await change('add', [...members.slice(0, 3), ...membersOf(3, 4, 5, 6)], { newcomers: [3, 4, 6] });
  for (const index of [0, 1, 2, 3, 4, 5, 6]) await rebuild(index, 200 + index);
  await change('remove', members.slice(1));
  await change('remove', [members[1], members[3], members[5]]);
  const [{ publicKeys }] = await group.run(SIGN, { among: [2, 4, 6], members });
  expect(publicKeys).toEqual([userKey(master, 'alice').publicKey]);
});

test.each(CHANGES)('%s makes new seeds and components on every run', async (_, shares, change) => {
  const secrets = (stores) =>
    stores.flatMap((share) => {
      const { seeds = [], components = [] } = readShare(share).current ?? {};
      return [seeds, components].flat().map(hex);
    });
  const seen = new Set(secrets(shares));
  for (const _ of [0, 1]) {
    const group = await Group.open(shares);
    await group.run(change);
    const made = new Set(secrets(indicesOf(change).map((index) => group.shares[index])));
    const count = change.members.length;
    expect(made.size).toBe(count + (count * (count - 1)) / 2);
    expect([...made].filter((secret) => seen.has(secret))).toEqual([]);
    for (const secret of made) seen.add(secret);
  }
});

test('an added party is sent nothing but its new components, their digests and public values', async () => {
  const [, shares, change, master] = CHANGES[2];
  const group = await Group.open(shares);
  await group.run(change);
  const received = group.sent.filter(({ to }) => to === 4);
  expect(
    received.filter(({ round }) => round === 3 || round === 4).map(({ message }) => message.length),
  ).toEqual(Array(6).fill(4));
  const { components } = readShare(group.shares[4]).current;
  for (const { from, message } of received.filter(({ round }) => round === 5))
    expect(hex(message.subarray(4 + 64))).toBe(hex(Buffer.concat(components.filter((_, j) => j !== from))));
  expect(toEntries(sumOf(...components.flat().map((each) => [1, each])))).not.toEqual(master.entries);
});

describe('a share that was left behind is refused:', () => {
  test('the lost one, once it is found', async () => {
    const [left, change] = rebuildOf(three, 1);
    const group = await Group.open(left);
    await group.run(change);
    const [outcome] = await (await Group.open(group.shares.with(1, three[1]))).attempt(PUBLIC_KEY);
    expectFailure(outcome, 'wrong-epoch', { peer: 1 });
  });

  test("a removed party's", async () => {
    const group = await Group.open(four);
    await group.run(changeOf(four, 'remove', membersOf(1, 2, 3)));
    const [, outcome] = await group.attempt(PUBLIC_KEY, { among: [0, 1, 2] });
    expectFailure(outcome, 'wrong-membership', { message: /Party 0 is no member in epoch 2/ });
  });
});

test.each([
  ['is stale', (_, old) => old],
  ['is current, and its certificate is replaced', (current) => current],
])('a party whose share %s keeps it until its rebuild commits', async (_, pick) => {
  const refreshed = await Group.open(three);
  await refreshed.run(REFRESH);
  const stored = refreshed.shares.with(2, pick(refreshed.shares[2], three[2]));
  const [group, [, change]] = [await Group.open(stored), rebuildOf(stored, 2)];
  await group.attempt(change, { alter: ({ round }) => (round === 6 ? new Uint8Array() : undefined) });
  expect(readShare(group.shares[2]).current).toEqual(readShare(stored[2]).current);
  await group.run(change);
  expect(expectSharing(group.shares, [0, 1, 2])).toEqual(masterKey(three));
});

test('a member with no certificate is rebuilt again and again', async () => {
  const members = [...membersOf(0, 1), { index: 2 }];
  let group = await Group.open();
  await group.run(SETUP, { members });
  const master = masterKey(group.shares);
  for (const _ of [0, 1]) {
    group = await Group.open(group.shares.slice(0, 2));
    await group.run(changeOf(group.shares, 'rebuild', members, { newcomers: [2] }));
  }
  expect(expectSharing(group.shares, [0, 1, 2])).toEqual(master);
});

test('two lost shares of five are removed together', async () => {
  const group = await Group.open(five.slice(0, 3));
  await group.run(changeOf(five, 'remove', membersOf(0, 1, 2)));
  expect(expectSharing(group.shares, [0, 1, 2])).toEqual(masterKey(five));
});

describe.each(CHANGES)('%s', (_, shares, change, master) => {
  const indices = indicesOf(change);
  /** What each store holds, without the parts that are random. */
  const stateOf = (stores) =>
    JSON.stringify(
      stores.map(readShare).map((held) => [held.current?.number, !held.pending, held.served?.length]),
    );

  test('is finished by running it again, whichever party dies at whichever step', async () => {
    // How the parties recover depends only on the state that they are left in, so each state is tried once.
    const states = new Map();
    for (const victim of indices) {
      for (let step = 0, wasKilled = true; wasKilled; step++) {
        const group = await Group.open(shares, 5);
        wasKilled = await group.kill(change, victim, step);
        states.set(stateOf(group.shares), group.shares);
      }
    }
    expect(states.size).toBeGreaterThan(3 * indices.length);
    for (const left of states.values()) {
      const group = await Group.open(left, 5);
      const isDone = indices.every((index) => group.parties[index].epoch === 2);
      for (const outcome of await group.attempt(change)) {
        if (isDone) expectFailure(outcome, 'wrong-approval');
        else expect(outcome).toEqual({ value: { keyId: change.keyId, epoch: 2 } });
      }
      expect(expectSharing(group.shares, indices)).toEqual(master);
    }
  });
});

describe('a newcomer that is lost in the last round', () => {
  const [left, change] = rebuildOf(three, 1);
  const another = { ...change, members: change.members.with(1, member(1, 77)) };

  test.each([
    ['no survivor has', [], 1],
    ['one survivor has', [0], 2],
  ])('is replaced, if %s committed', async (_, committed, epoch) => {
    const first = await Group.open(left);
    const isSpoilt = ({ round, to }) => round === 6 && !committed.includes(to);
    await first.attempt(change, { alter: (sent) => (isSpoilt(sent) ? new Uint8Array() : undefined) });
    const group = await Group.open(first.shares.with(1, undefined));
    await group.run({ ...another, epoch });
    expect(expectSharing(group.shares, [0, 1, 2])).toEqual(masterKey(three));
  });

  test('of an addition is forgotten by a refresh among the old members', async () => {
    const [, shares, addition, master] = CHANGES[2];
    const group = await Group.open(shares);
    await group.attempt(addition, { alter: ({ round }) => (round === 6 ? new Uint8Array() : undefined) });
    await group.run(REFRESH);
    expect(expectSharing(group.shares, [0, 1, 2])).toEqual(master);
  });
});
