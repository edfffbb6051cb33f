// Each message is fresh, so both classes meet fresh challenges.

import { randomBytes } from 'node:crypto';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import * as picnic from 'pqveil/picnic';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { drawing, testTiming } from '../timing/measure.js';

for (const [name, { SigningKey }] of Object.entries({ sign, mayo, picnic, kkw })) {
  testTiming(`${name}: sign, by key`, {
    prepare: (secret) => drawing(secret, () => SigningKey.generate()),
    run: (key) => key.sign({ message: randomBytes(16) }),
  });
}

testTiming('sign: sign with am1, by key', {
  prepare: (secret) => drawing(secret, () => sign.SigningKey.generate({ scheme: 'am1' })),
  run: (key) => key.sign({ message: randomBytes(16) }),
});

testTiming('sign: expand a key', {
  prepare: async (secret) => (await drawing(secret, () => sign.SigningKey.generate())).toBytes(),
  run: (bytes) => sign.SigningKey.fromBytes(bytes),
});

const keys = await Promise.all(Array.from({ length: 256 }, () => sign.SigningKey.generate()));
const ring = await Ring.from(keys.map(({ publicKey }) => publicKey));
const byId = new Map(keys.map((key) => [key.publicKey.keyId, key.toBytes()]));
const inOrder = ring.members().map(({ keyId }) => byId.get(keyId));
const member = ([position]) => sign.SigningKey.fromBytes(inOrder[position]);

testTiming('ring: sign, by position', {
  prepare: member,
  run: (key) => ring.sign({ key, message: randomBytes(16) }),
});
testTiming('ring: has, by position', { prepare: member, run: (key) => ring.has(key.publicKey) });
