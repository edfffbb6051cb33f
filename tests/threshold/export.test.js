import { combineShares, Party } from 'pqveil/threshold';
import { expect, test } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import { join, mod, seal, toNumber, toScalars } from './support/formats.js';
import { masterKey, userKey } from './support/lakey.js';
import { EXPORT, expectFailure, REFRESH, Trio } from './support/trio.js';

const FIELDS = { party: 3, id: 4, publicKey: 20, first: 53, second: 85 };

const trio = await Trio.setUp();
const master = masterKey(trio.shares);
const sharesOf = (results, user = 0) => results.map(({ shares }) => shares[user]);
const both = await trio.run({ ...EXPORT, users: ['alice', 'bob'] });
const [alice, bob] = [sharesOf(both), sharesOf(both, 1)];
const again = sharesOf(await trio.run(EXPORT));
await trio.run(REFRESH);
const refreshed = sharesOf(await trio.run(EXPORT));

const refuses = (shares, code) => refusal(() => combineShares({ shares }), code);

/** With a good checksum, as a dishonest party would make it. */
function rewritten(share, offset, bytes) {
  const content = join(share.subarray(0, -8));
  content.set(bytes, offset);
  return seal(content);
}

const shifted = (share, offset, by) =>
  rewritten(share, offset, toScalars([mod(toNumber(share.subarray(offset, offset + 32)) + by)]));

test('shares combine to the plain key, in any order and any epoch', async () => {
  for (const shares of [alice, alice.toReversed(), again, refreshed]) {
    expect(await combineShares({ shares })).toEqual(userKey(master, 'alice'));
  }
  expect(await combineShares({ shares: bob })).toEqual(userKey(master, 'bob'));
  expect(again[0].subarray(FIELDS.first, FIELDS.second)).not.toEqual(
    alice[0].subarray(FIELDS.first, FIELDS.second),
  );
});

test.each([0, 1, 2])('party %i cannot alter its share', async (party) => {
  const share = alice[party];
  const refusesAs = (other, code) => refuses(alice.with(party, other), code);
  for (const offset of [FIELDS.first, FIELDS.second]) {
    await refusesAs(shifted(share, offset, 1n), 'inconsistent-peer');
    await refusesAs(rewritten(share, offset, Buffer.alloc(32, 255)), 'inconsistent-peer');
  }
  for (const offset of [FIELDS.id, FIELDS.publicKey]) {
    await refusesAs(rewritten(share, offset, [share[offset] ^ 1]), 'request-mismatch');
  }
  for (const other of [(party + 1) % 3, 3])
    await refusesAs(rewritten(share, FIELDS.party, [other]), 'invalid-argument');
});

test('copies that agree must still add up to the public key', async () => {
  await refuses(
    [shifted(alice[0], FIELDS.second, 1n), shifted(alice[1], FIELDS.first, 1n), alice[2]],
    'inconsistent-peer',
  );
});

test('shares of two users, exports or epochs do not combine, even relabelled', async () => {
  for (const other of [bob, again, refreshed]) {
    await refuses(alice.with(1, other[1]), 'request-mismatch');
    const relabelled = rewritten(other[1], FIELDS.id, alice[1].subarray(FIELDS.id, FIELDS.first));
    await refuses(alice.with(1, relabelled), 'inconsistent-peer');
  }
});

test('repeated, missing and damaged shares are refused', async () => {
  for (const shares of [
    alice.with(1, alice[0]),
    alice.slice(1),
    [...alice, alice[0]],
    alice.with(0, 'text'),
    alice[0],
  ]) {
    await refuses(shares, 'invalid-argument');
  }
  for (let byte = 3; byte < alice[2].length; byte++)
    await refuses(alice.with(2, flipped(alice[2], 8 * byte)), 'malformed');
  await refuses(alice.with(0, alice[0].subarray(0, -1)), 'truncated');
  await refuses(alice.with(0, new Uint8Array()), 'truncated');
  await refuses(alice.with(0, join(alice[0], [0])), 'malformed');
  await refuses(alice.with(0, trio.shares[0]), 'wrong-kind');
});

test.each([0, 1, 2])(
  'party %i sends nothing for an export unless it was opened with allowExport',
  async (index) => {
    const wary = await Trio.open(trio.shares);
    wary.parties[index] = await Party.open({ index, store: wary.stores[index] });
    const outcomes = await wary.attempt(EXPORT);
    expectFailure(outcomes[index], 'forbidden', { peer: index, message: /allowExport/ });
    expect(outcomes.filter(({ value }) => value)).toEqual([]);
    expect(wary.sent.filter(({ from }) => from === index)).toEqual([]);
  },
);
