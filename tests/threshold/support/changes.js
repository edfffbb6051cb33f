// Changes of members, and what must hold of the stores after any.
import assert from 'node:assert/strict';
import { hex } from '../../support/checks.js';
import { readFixture } from '../../support/fixtures.js';
import { digestOf, readShare } from './formats.js';
import { member } from './group.js';
import { masterKey } from './lakey.js';

export const format1 = (name = 'settled') =>
  [0, 1, 2].map((party) => readFixture('threshold', 'v1').bytes[`${name}${party}`]);

/** A change of the epoch that these stores are in. */
export function changeOf(shares, operation, members, rest) {
  const { keyId, number } = readShare(shares.find(Boolean)).current;
  return { operation, keyId: hex(keyId), epoch: number, members, ...rest };
}

/** The stores with those of the `newcomers` lost, and the rebuild that gives these new certificates. */
export function rebuildOf(shares, ...newcomers) {
  const { members } = readShare(shares.find(Boolean)).current;
  const list = members.map(({ index }) => member(index, index + (newcomers.includes(index) ? 101 : 1)));
  const left = shares.map((share, index) => (newcomers.includes(index) ? undefined : share));
  return [left, changeOf(shares, 'rebuild', list, { newcomers })];
}

export const indicesOf = ({ members }) => members.map(({ index }) => index);

/** Expects these parties to hold one settled epoch of just these members, which fits together. Gives its master key. */
export function expectSharing(shares, indices) {
  const epochs = indices.map((index) => readShare(shares[index]));
  const faults = [];
  for (const [at, { current, pending }] of epochs.entries()) {
    const index = indices[at];
    if (pending || String(indicesOf(current)) !== String(indices)) faults.push(`epochs of ${index}`);
    for (const [otherAt, { current: other }] of epochs.entries()) {
      if (otherAt === at) continue;
      const fits =
        other.name.equals(current.name) &&
        other.seeds[index].equals(current.seeds[indices[otherAt]]) &&
        other.components[index].equals(epochs.at(at - 1).current.components[index]);
      if (!fits) faults.push(`shares of ${index} and ${indices[otherAt]}`);
    }
    if (!digestOf(index, epochs.at(at - 1).current.components[index]).equals(current.digest))
      faults.push(`digest of ${index}`);
  }
  assert.deepEqual(faults, []);
  return masterKey(indices.map((index) => shares[index]));
}

/** The very same bytes, so not even an equal share was saved. */
export function expectUntouched(group, shares) {
  for (const [index, share] of group.shares.entries())
    assert.ok(share === shares[index], `Store ${index} changed.`);
}
