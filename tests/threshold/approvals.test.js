// A careless change hands out the master key, so each of these is refused before a component moves.
import { approvalFor, checkChange, readApproval } from 'pqveil/threshold';
import { describe, expect, test } from 'vitest';
import { refusal } from '../support/checks.js';
import { changeOf, expectSharing, expectUntouched, rebuildOf } from './support/changes.js';
import { Group, member, membersOf } from './support/group.js';
import { masterKey } from './support/lakey.js';
import { CHANGES, five, four, three } from './support/sharings.js';
import { expectFailure, REFRESH } from './support/trio.js';

const [left, rebuild] = rebuildOf(three, 1);

/** Expects party 0 to refuse, no store to change, and nothing past the greeting to be sent by it. */
async function expectRefused(shares, change, options, code, message) {
  const group = await Group.open(shares);
  expectFailure((await group.attempt(change, options))[0], code, { message });
  expectUntouched(group, shares);
  expect(group.sent.filter(({ from, round }) => round > (from === 0 ? 1 : 2))).toEqual([]);
}

describe('an approval', () => {
  test('is one line that names everything, and is read back', () => {
    const change = { ...rebuild, members: [{ index: 2 }, member(1, 0xab), member(0)], trustSurvivors: true };
    const [first, second] = ['1', 'ab'].map((digits) => digits.padStart(64, '0'));
    const line = `rebuild key=${rebuild.keyId} epoch=1 members=0:${first},1:${second},2 newcomers=1 trust-survivors`;
    expect(approvalFor(change)).toBe(line);
    expect(readApproval(`${line}\r\n`)).toStrictEqual(JSON.parse(JSON.stringify(checkChange(change))));
    for (const [, , each] of CHANGES) expect(readApproval(approvalFor(each))).toEqual(each);
  });

  test('that is damaged is not read', async () => {
    const line = approvalFor(rebuild);
    const damaged = [
      '',
      line.slice(0, -12),
      `${line} x`,
      line.replace('=1 ', '=01 '),
      line.replace('0:', ':'),
    ];
    for (const text of damaged) await refusal(() => readApproval(text), 'malformed');
    await refusal(() => readApproval(undefined), 'invalid-argument');
  });

  test("is needed: a peer's claim that a third party has lost its share gets nothing", () =>
    expectRefused(
      three,
      rebuild,
      { approval: (index) => (index ? approvalFor(rebuild) : undefined) },
      'forbidden',
    ));

  test.each([
    ['operation', { operation: 'add' }],
    ['key', { keyId: 'ab'.repeat(32) }],
    ['epoch', { epoch: 2 }],
    ['certificate', { members: rebuild.members.with(1, member(1, 77)) }],
    ['newcomer', { newcomers: [2] }],
    ['trust', { trustSurvivors: true }],
  ])('for another %s is refused', (_, other) => {
    const approval = (index) => approvalFor(index ? rebuild : { ...rebuild, ...other });
    return expectRefused(left, rebuild, { approval }, 'wrong-approval', /something else/);
  });

  test.each(CHANGES)('of %s is refused the second time, and after a refresh', async (_, shares, change) => {
    const group = await Group.open(shares);
    await group.run(change);
    const indices = change.members.map(({ index }) => index);
    const lost = () =>
      group.shares.map((share, index) => (change.newcomers?.includes(index) ? undefined : share));
    const expectSpent = async (stored) => {
      const again = await Group.open(stored);
      const outcomes = await again.attempt(change);
      const stayer = indices.findIndex((index) => !change.newcomers?.includes(index));
      expectFailure(outcomes[stayer], 'wrong-approval', { message: /epoch 1, which has ended/ });
      expectUntouched(again, stored);
      expect(again.sent.filter(({ round }) => round > 1)).toEqual([]);
    };
    await expectSpent(group.shares);
    await expectSpent(lost());
    await group.run(REFRESH, { among: indices });
    await expectSpent(lost());
  });
});

describe('an approved change is refused', () => {
  const add = (members, newcomers) => changeOf(four, 'add', members, { newcomers });

  test.each([
    ['for another key', left, { ...rebuild, keyId: 'ab'.repeat(32) }, 'wrong-approval', /another master key/],
    ['for a later epoch', left, { ...rebuild, epoch: 2 }, 'wrong-epoch', /no share of epoch 2/],
    ['by a survivor with no share', left.with(0, undefined), rebuild, 'wrong-epoch', /no share of epoch 1/],
    [
      'if another survivor has none',
      left.with(2, undefined),
      rebuild,
      'peer-unavailable',
      /no share of epoch 1/,
    ],
  ])('%s', (_, shares, change, code, message) => expectRefused(shares, change, {}, code, message));

  test.each([
    [
      'a rebuild drops a member',
      changeOf(four, 'rebuild', membersOf(0, 1, 2), { newcomers: [1] }),
      /keeps every/,
    ],
    [
      'a rebuild adds one',
      changeOf(four, 'rebuild', membersOf(0, 1, 2, 3, 4), { newcomers: [4] }),
      /keeps every/,
    ],
    ['an addition takes a used index', add(membersOf(0, 1, 2, 3), [3]), /free indices/],
    ['an addition drops a member', add(membersOf(0, 1, 2, 4), [4]), /keeps every member/],
    ['a removal removes nobody', changeOf(four, 'remove', membersOf(0, 1, 2, 3)), /only leaves/],
    ['a removal adds', changeOf(four, 'remove', membersOf(0, 1, 4)), /only leaves/],
    [
      'one that stays gets a new certificate',
      add([...membersOf(0, 1, 2), member(3, 9), member(4)], [4]),
      /Only a/,
    ],
    [
      "two newcomers swap certificates, which would give each the other's component",
      changeOf(four, 'rebuild', [...membersOf(0, 1), member(2, 4), member(3, 3)], { newcomers: [2, 3] }),
      /party 2 has been party 3's/,
    ],
  ])('if %s', (_, change, message) => expectRefused(four, change, {}, 'wrong-membership', message));

  test('if the link has another certificate than the list', () =>
    expectRefused(left, rebuild, { members: membersOf(0, 1, 2) }, 'wrong-membership', /link has another/));

  test('if the operators approved different lists', () => {
    const other = { ...rebuild, members: rebuild.members.with(1, member(1, 77)) };
    return expectRefused(left, [rebuild, other, other], {}, 'wrong-membership', /another list/);
  });

  test('if the operators approved different newcomers', () => {
    const [one, other] = [1, 2].map((index) =>
      changeOf(three, 'rebuild', membersOf(0, 1, 2), { newcomers: [index] }),
    );
    return expectRefused(three, [one, other, other], {}, 'request-mismatch');
  });

  test('if a survivor has another epoch of that number', async () => {
    const forks = [await Group.open(three), await Group.open(three)];
    for (const fork of forks) await fork.run(REFRESH);
    const stored = [forks[0].shares[0], undefined, forks[1].shares[2]];
    await expectRefused(stored, { ...rebuild, epoch: 2 }, {}, 'wrong-epoch', /another epoch 2/);
  });
});

describe('a certificate gets no second index', () => {
  test('after a rebuild that it broke off once it had its components', async () => {
    const group = await Group.open(three.with(1, undefined));
    await group.attempt(rebuild, {
      alter: ({ from, round }) => (from === 1 && round === 3 ? Buffer.of(0) : undefined),
    });
    expect(group.sent.some(({ to, message }) => to === 1 && message.length > 1536)).toBe(true);
    const second = { ...rebuild, members: [...membersOf(0, 1), member(2, 102)], newcomers: [2] };
    await expectRefused([group.shares[0], three[1]], second, {}, 'wrong-membership', /has been party 1's/);
  });

  test('after its removal, but may have its own again', async () => {
    const group = await Group.open(five);
    await group.run(changeOf(five, 'remove', membersOf(0, 1, 2, 3)));
    const back = (index) =>
      changeOf(group.shares, 'add', [...membersOf(0, 1, 2, 3), member(index, 5)], { newcomers: [index] });
    await expectRefused(group.shares, back(5), {}, 'wrong-membership', /has been party 4's/);
    await group.run(back(4));
    expect(expectSharing(group.shares, [0, 1, 2, 3, 4])).toEqual(masterKey(five));
  });
});

test.each([
  [
    'one certificate under two indices',
    { members: rebuild.members.with(1, member(1, 1)) },
    'duplicate-member',
  ],
  ['one index twice', { members: [...rebuild.members, member(1)] }],
  ['two members', { members: rebuild.members.slice(0, 2) }],
  ['an index of 7', { members: [...rebuild.members, member(7)] }],
  ['a short fingerprint', { members: rebuild.members.with(1, { index: 1, fingerprint: 'ab' }) }],
  ['a fingerprint of zeros', { members: rebuild.members.with(1, member(1, 0)) }],
  [
    'a misspelt fingerprint',
    { members: rebuild.members.with(1, { index: 1, print: 'ab' }) },
    'unknown-option',
  ],
  ['no newcomer', { newcomers: [] }],
  ['a newcomer that is not listed', { newcomers: [3] }],
  ['one survivor', { newcomers: [0, 1] }],
  ['newcomers in a removal', { operation: 'remove' }, 'unknown-option'],
  ['trust in an addition', { operation: 'add', trustSurvivors: true }, 'unknown-option'],
  ['trust as text', { trustSurvivors: 'false' }],
  ['another operation', { operation: 'refresh' }],
  ['epoch 0', { epoch: 0 }],
  ['an epoch past 32 bits', { epoch: 2 ** 32 + 1 }],
])('a change with %s is no change', (_, fields, code = 'invalid-argument') =>
  refusal(() => checkChange({ ...rebuild, ...fields }), code),
);
