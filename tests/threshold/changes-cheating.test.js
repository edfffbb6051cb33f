// One party cheats in a change of members, or one message is altered on its way.
import { PqveilError } from 'pqveil/threshold';
import { describe, expect, test } from 'vitest';
import { flipped } from '../support/checks.js';
import { changeOf, expectSharing, format1, indicesOf, rebuildOf } from './support/changes.js';
import { digestOf, join, readShare, times, VECTOR_BYTES } from './support/formats.js';
import { Group, membersOf } from './support/group.js';
import { masterKey } from './support/lakey.js';
import { plainParty } from './support/plain-party.js';
import { CHANGES, four, three } from './support/sharings.js';
import { expectFailure, REFRESH, SETUP } from './support/trio.js';

const spoilt = (bytes) => Buffer.from(flipped(new Uint8Array(bytes), 0));
const only = (wanted) => (index, bytes) => (index === wanted ? spoilt(bytes) : bytes);
const [, , [, , addition], [, , removal]] = CHANGES;
const FIRST_THREE = { among: [0, 1, 2] };

/** Party 2 cheats. Expects `catcher` to stop it with this check, and no honest party to commit. */
async function expectCaught([shares, task, options], cheat, catcher, message) {
  const group = await Group.open(shares);
  group.parties[2] = plainParty(2, group.stores[2], cheat);
  const outcomes = await group.attempt(task, options);
  const indices = options?.among ?? indicesOf(task);
  expectFailure(outcomes[indices.indexOf(catcher)], 'inconsistent-peer', { message });
  expect(readShare(group.shares[catcher]).pending).toBeUndefined();
  const names = (stores) => indices.map((index) => index !== 2 && readShare(stores[index]).current?.name);
  expect(names(group.shares)).toEqual(names(shares));
  return group;
}

describe('a survivor is caught by the newcomer with', () => {
  test('a wrong component that only it holds, though it keeps to that story', async () => {
    const wrong = spoilt(readShare(three[2]).current.components[0]);
    const cheat = { component: () => wrong };
    const group = await expectCaught(rebuildOf(three, 1), cheat, 1, /does not match its digest/);
    expect(group.sent.findLast(({ from }) => from === 1).round).toBe(3);
  });

  test.each([0, 3])('a wrong component %i that another holds too', (index) =>
    expectCaught(rebuildOf(four, 1), { component: only(index) }, 1, /two copies of a component/),
  );

  test("a wrong copy of another newcomer's component, of which nobody has a digest", () =>
    expectCaught(rebuildOf(four, 0, 1), { component: only(0) }, 1, /two copies of a component/));

  test('a wrong digest of the component that it lacks', () =>
    expectCaught(rebuildOf(three, 1), { digest: only(2) }, 1, /does not match its digest/));

  test('a wrong component in an addition', () =>
    expectCaught([three, addition], { component: only(0) }, 4, /two copies of a component/));

  test("a wrong digest of an added party's own component", () =>
    expectCaught([three, addition], { digest: only(4) }, 4, /digests of a component differ/));
});

// A digest that one holder alone vouched for would let that holder pass a wrong component in a later rebuild.
test.each([
  ['a set-up', [[], SETUP, FIRST_THREE]],
  ['a refresh', [three, REFRESH, FIRST_THREE]],
  ['an addition', [three, addition]],
  ['a removal', [four, removal]],
  ['the first request on format 1', [format1(), SETUP, FIRST_THREE]],
])('a wrong digest in %s is not stored', async (_, run) => {
  const group = await expectCaught(run, { digest: only(1) }, 1, /digests of a component differ/);
  expect(readShare(group.shares[1]).current?.digest).toEqual(readShare(run[0][1]).current?.digest);
});

test('two contributions to an addition are caught before the newcomer is sent a component', async () => {
  const group = await expectCaught([three, addition], { contribution: only(0) }, 0, /new seeds differ/);
  expect(group.sent.filter(({ from, round }) => from < 2 && round > 4)).toEqual([]);
});

describe('a rebuild from format 1', () => {
  const left = format1().with(1, undefined);
  const change = changeOf(left, 'rebuild', membersOf(0, 1, 2), { newcomers: [1] });
  const trusting = { ...change, trustSurvivors: true };

  test('is refused by all, since there are no digests', async () => {
    const group = await Group.open(left, 3);
    for (const outcome of await group.attempt(change))
      expectFailure(outcome, 'wrong-approval', { message: /trustSurvivors/ });
    expect([group.shares, group.sent.at(-1).round]).toEqual([left, 1]);
  });

  test.each(['settled', 'pending'])(
    'keeps the key of %s stores if the survivors are trusted',
    async (name) => {
      const group = await Group.open(format1(name).with(1, undefined));
      await group.run(trusting);
      expect(expectSharing(group.shares, [0, 1, 2])).toEqual(masterKey(format1()));
    },
  );

  test('still checks the digest that one survivor has', async () => {
    const migrated = await Group.open(format1());
    await migrated.run(SETUP);
    const { digest } = readShare(migrated.shares[0]).current;
    expect(digest).toEqual(digestOf(0, readShare(left[2]).current.components[0]));
    await expectCaught([left.with(0, migrated.shares[0]), trusting], { component: only(0) }, 1, /its digest/);
  });
});

/** Where each field of a body begins, by the body's length. */
function fieldsOf(round, length) {
  if (round === 1) return [0, 32, 64, 96, 100, 132, 164, 168, 200, 232, 233, 234];
  if (length > VECTOR_BYTES)
    return [0, 32, ...times((length - 64) / VECTOR_BYTES, (i) => 64 + i * VECTOR_BYTES)];
  return { 0: [], 32: [0], 64: [0, 32], 68: [0, 32, 36] }[length];
}

test.each([...CHANGES, ['a migration', format1(), SETUP, masterKey(format1())]])(
  'no field of %s can be altered, and it can then be run again',
  async (_, shares, task, master) => {
    const honest = await Group.open(shares, 5);
    await honest.run(task);
    const indices = task.members ? indicesOf(task) : [0, 1, 2];
    // One message of each round and length, between each kind of sender and receiver.
    const isNew = (index) => task.newcomers?.includes(index);
    const kinds = new Map(
      honest.sent.map((sent) => [`${[sent.round, isNew(sent.from), isNew(sent.to)]}`, sent]),
    );
    for (const { from, to, round, message } of kinds.values()) {
      const flips = fieldsOf(round, message.length - 4).map((at) => (bytes) => flipped(bytes, 8 * (4 + at)));
      let group;
      for (const change of [...flips, (bytes) => join(bytes, [0]), (bytes) => bytes.subarray(0, -1)]) {
        group = await Group.open(shares, 5);
        const alter = (sent) =>
          sent.from === from && sent.to === to && sent.round === round ? change(sent.message) : undefined;
        const outcomes = await group.attempt(task, { alter });
        expect(outcomes[indices.indexOf(to)].error).toBeInstanceOf(PqveilError);
      }
      await group.run(task);
      expect(expectSharing(group.shares, indices)).toEqual(master);
    }
  },
);
