// Adds the fixtures of parties' stores and of a user's exported shares, if there are none.
import { approvalFor, combineShares } from 'pqveil/threshold';
import { addFixture } from '../support/fixtures.js';
import { rebuildOf } from './support/changes.js';
import { Group } from './support/group.js';
import { Trio, withPendingEpoch } from './support/trio.js';

const users = ['alice', 'zoë@example.com'];
const each = (name, values) => Object.fromEntries(values.map((value, index) => [`${name}${index}`, value]));

const trio = await Trio.setUp();
const results = await trio.run({ operation: 'export', users });
const exported = results.map(({ shares }) => shares[0]);

addFixture('threshold', {
  text: { keyId: trio.parties[0].keyId, users },
  bytes: {
    ...each('settled', trio.shares),
    ...each('pending', await withPendingEpoch(trio.shares)),
    ...each('exported', exported),
    ...each('publicKey', results[0].publicKeys),
    secretKey: (await combineShares({ shares: exported })).secretKey,
  },
});

// Party 0 has committed the rebuild of party 3, and the others hold it as pending.
const five = await Group.sharesOf(0, 1, 2, 3, 4);
const [left, change] = rebuildOf(five, 3);
const group = await Group.open(left, 5);
const [{ publicKeys }] = await group.run({ operation: 'public-key', users: ['alice'] }, { among: [0, 1, 2] });
await group.attempt(change, {
  alter: ({ round, to }) => (round === 6 && to > 0 ? new Uint8Array() : undefined),
});

addFixture('threshold-members', {
  text: { approval: approvalFor(change), users: ['alice'] },
  bytes: { ...each('share', group.shares), publicKey: publicKeys[0] },
});
