// Master keys of three, four and five parties, and a change of each kind.
import { changeOf, rebuildOf } from './changes.js';
import { Group, membersOf } from './group.js';
import { masterKey } from './lakey.js';

export const three = await Group.sharesOf(0, 1, 2);
export const four = await Group.sharesOf(0, 1, 2, 3);
export const five = await Group.sharesOf(0, 1, 2, 3, 4);

/** A name, the stores before, the change, and the master key. */
export const CHANGES = [
  ['a rebuild of one of three', ...rebuildOf(three, 1), masterKey(three)],
  ['a rebuild of two of four', ...rebuildOf(four, 0, 2), masterKey(four)],
  ['an addition', three, changeOf(three, 'add', membersOf(0, 1, 2, 4), { newcomers: [4] }), masterKey(three)],
  ['a removal', four, changeOf(four, 'remove', membersOf(1, 2, 3)), masterKey(four)],
];
