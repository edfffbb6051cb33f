import { randomBytes } from 'node:crypto';
import { MemberKey } from 'pqveil/linkable';
import { drawing, testTiming } from '../timing/measure.js';
import { memberKeys, ringOf } from './support/members.js';

const scope = 'a poll';
const generate = (secret) => drawing(secret, () => MemberKey.generate());

/** Two groups of 512. The fixed secret, which is all zeros, picks the first member. */
const keys = await memberKeys(1024);
const ring = await ringOf(keys);
const byId = new Map(keys.map((key) => [key.publicKey.keyId, key.toBytes()]));
const inOrder = ring.members().map(({ keyId }) => byId.get(keyId));
const member = ([low, high]) => MemberKey.fromBytes(inOrder[(low + 256 * high) % ring.size]);

testTiming('linkable: read a key', {
  prepare: async (secret) => (await generate(secret)).toBytes(),
  run: (bytes) => MemberKey.fromBytes(bytes),
});
testTiming('linkable: tag, by key', { prepare: generate, run: (key) => key.tag({ scope: randomBytes(16) }) });
testTiming('linkable: sign, by position', {
  prepare: member,
  run: (key) => ring.sign({ key, scope, message: randomBytes(16) }),
});
testTiming('linkable: sign unlinkably, by position', {
  prepare: member,
  run: (key) => ring.signUnlinkable({ key, message: randomBytes(16) }),
});
testTiming('linkable: has, by position', { prepare: member, run: (key) => ring.has(key.publicKey) });
