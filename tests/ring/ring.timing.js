import { randomBytes } from 'node:crypto';
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { testTiming } from '../timing/measure.js';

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
