import { combineShares, readApproval } from 'pqveil/threshold';
import { expect, test } from 'vitest';
import { readFixture } from '../support/fixtures.js';
import { expectSharing } from './support/changes.js';
import { Group, membersOf } from './support/group.js';
import { masterKey } from './support/lakey.js';
import { SETUP, Trio } from './support/trio.js';

const { text, bytes } = readFixture('threshold');
const three = (name) => [0, 1, 2].map((party) => bytes[`${name}${party}`]);

// A change here would lose every user's key.
test.each([
  ['settled', 1],
  ['pending', 2],
])('%s stores give the same public keys, in epoch %i', async (name, epoch) => {
  const trio = await Trio.open(three(name));
  expect(trio.parties[0].isRebuildable).toBe(false);
  const members = membersOf(0, 1, 2);
  const [{ publicKeys }] = await trio.run({ operation: 'public-key', users: text.users }, { members });
  expect(publicKeys).toEqual([bytes.publicKey0, bytes.publicKey1]);
  for (const party of trio.parties)
    expect(party).toMatchObject({ keyId: text.keyId, epoch, members, isRebuildable: true });
  expect(expectSharing(trio.shares, [0, 1, 2])).toEqual(masterKey(three('settled')));
});

test.each(['settled', 'pending'])(
  '%s stores migrate, whichever party dies at whichever step',
  async (name) => {
    const master = masterKey(three('settled'));
    for (const victim of [0, 1, 2]) {
      for (let step = 0, wasKilled = true; wasKilled; step++) {
        const trio = await Trio.open(three(name));
        wasKilled = await trio.kill(SETUP, victim, step);
        await trio.run(SETUP);
        expect(expectSharing(trio.shares, [0, 1, 2])).toEqual(master);
      }
    }
  },
);

test('stores of five parties, in the middle of a rebuild, finish it and give the same public keys', async () => {
  const { text, bytes } = readFixture('threshold-members');
  const group = await Group.open([0, 1, 2, 3, 4].map((party) => bytes[`share${party}`]));
  await group.run(readApproval(text.approval), { approval: text.approval });
  const [{ publicKeys }] = await group.run(
    { operation: 'public-key', users: text.users },
    { among: [0, 3, 4] },
  );
  expect(publicKeys).toEqual([bytes.publicKey]);
});

test('exported shares combine to the same key', async () => {
  const key = await combineShares({ shares: three('exported') });
  expect(key).toEqual({ secretKey: bytes.secretKey, publicKey: bytes.publicKey0 });
});
