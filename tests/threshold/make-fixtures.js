// Adds the fixture of three parties' stores and a user's exported shares, if there is none.
import { combineShares } from 'pqveil/threshold';
import { addFixture } from '../support/fixtures.js';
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
