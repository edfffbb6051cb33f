// On the same coins, the plain party sends and stores the very bytes that the shipped one does.
import { combineShares } from 'pqveil/threshold';
import { expect, test } from 'vitest';
import { hex, withStuckRandomness } from '../support/checks.js';
import { format1, indicesOf } from './support/changes.js';
import { Group, membersOf } from './support/group.js';
import { masterKey, userKey } from './support/lakey.js';
import { plainParty } from './support/plain-party.js';
import { CHANGES, five } from './support/sharings.js';
import { EXPORT, PUBLIC_KEY, REFRESH, SETUP, SIGN } from './support/trio.js';

const randomness = new Uint8Array(32).fill(9);

async function play(shares, task, options, plain) {
  const group = await Group.open(shares);
  for (const index of plain) group.parties[index] = plainParty(index, group.stores[index], { randomness });
  const results = await withStuckRandomness(() => group.run(task, options), randomness[0]);
  const sent = group.sent.map(({ from, to, round, message }) => `${round} ${from} ${to} ${hex(message)}`);
  return { results, sent: sent.sort(), stored: group.shares.map((share) => share && hex(share)) };
}

async function expectAlike(shares, task, options, plain) {
  const shipped = await play(shares, task, options, []);
  expect(await play(shares, task, options, plain)).toEqual(shipped);
  return shipped.results;
}

const among = (...indices) => ({ among: indices, members: membersOf(...indices) });

test.each([
  ['a set-up of three', [], SETUP, { among: [0, 1, 2] }],
  ['a set-up of four with gaps', [], SETUP, among(0, 2, 3, 6)],
  ['a refresh of five', five, REFRESH, among(0, 1, 2, 3, 4)],
  ['the first refresh of format 1', format1(), REFRESH, among(0, 1, 2)],
  ...CHANGES.map(([name, shares, change]) => [name, shares, change, { among: indicesOf(change) }]),
])('in %s', (_, shares, task, options) => expectAlike(shares, task, options, options.among));

test.each([
  [0, PUBLIC_KEY, among(0, 1, 2)],
  [3, SIGN, among(1, 3, 4)],
  [4, EXPORT, among(0, 2, 4)],
])('as party %i of five, when three derive a key', async (index, request, options) => {
  const results = await expectAlike(five, request, options, [index]);
  const key = userKey(masterKey(five), 'alice');
  expect(results[0].publicKeys).toEqual([key.publicKey]);
  if (request === EXPORT)
    expect(await combineShares({ shares: results.map(({ shares }) => shares[0]) })).toEqual(key);
});
