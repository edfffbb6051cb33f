// A commit that was cut short leaves some parties with two epochs. Nobody may use that to split the honest ones.
import { expect, test } from 'vitest';
import { changeOf, expectSharing, expectUntouched, rebuildOf } from './support/changes.js';
import { readShare, writeShare } from './support/formats.js';
import { Group, membersOf } from './support/group.js';
import { masterKey } from './support/lakey.js';
import { three } from './support/sharings.js';
import { expectFailure, PUBLIC_KEY, REFRESH, SETUP } from './support/trio.js';

/** The stores after a task in which the chosen messages never arrive whole. */
async function cutShort(shares, task, isCut) {
  const group = await Group.open(shares);
  await group.attempt(task, { alter: (sent) => (isCut(sent) ? sent.message.subarray(0, 5) : undefined) });
  return group.shares;
}

test('a survivor that takes back its acknowledgement cannot undo what the newcomer committed', async () => {
  const [left, rebuild] = rebuildOf(three, 2);
  const cut = await cutShort(left, rebuild, ({ round, from, to }) => round === 6 && from === 1 && to === 0);
  const shares = cut.with(1, three[1]);
  let group = await Group.open(shares);
  const outcomes = await group.attempt(rebuild);
  expectFailure(outcomes[0], 'wrong-epoch', { peer: 1 });
  expectFailure(outcomes[2], 'wrong-approval');
  expectUntouched(group, shares);

  group = await Group.open(shares.with(1, undefined));
  await group.run({ ...rebuild, epoch: 2, newcomers: [1] });
  expect(expectSharing(group.shares, [0, 1, 2])).toEqual(masterKey(three));
});

test('a stranger who knows only the name of an epoch erases nothing', async () => {
  const cut = await cutShort(three, REFRESH, ({ round, from }) => round === 5 && from === 2);
  const { current } = readShare(three[2]);
  const shares = cut.with(2, writeShare(2, { ...current, seeds: current.seeds.map(() => Buffer.alloc(32)) }));
  const group = await Group.open(shares);
  const outcomes = await group.attempt(SETUP);
  for (const honest of [0, 1]) expectFailure(outcomes[honest], 'inconsistent-peer');
  expectUntouched(group, shares);
  await (await Group.open(cut)).run(PUBLIC_KEY);
});

test('a confirmation cannot be echoed to its sender', async () => {
  const group = await Group.open(three);
  await group.run(SETUP);
  const confirmations = group.sent.filter(({ round }) => round === 2).map(({ message }) => String(message));
  expect(new Set(confirmations).size).toBe(6);
});

test('a refresh that was cut short does not pass for a rebuild, so the lost share is of no use', async () => {
  const cut = await cutShort(three, REFRESH, ({ round }) => round === 5);
  const group = await Group.open(cut);
  await group.run(changeOf(three, 'rebuild', membersOf(0, 1, 2), { newcomers: [2] }));
  const outcomes = await (await Group.open(group.shares.with(2, cut[2]))).attempt(PUBLIC_KEY);
  expectFailure(outcomes[0], 'wrong-epoch', { peer: 2 });
});
