import { PROFILES } from '../sign/support/sign.js';
import { addKeyFixture } from '../support/key-fixtures.js';
import { memberKeys, ringOf } from './support/members.js';

const signed = { message: 'a stored message', context: 'a stored context' };
const [scope, otherScope] = ['https://example.com/polls/7', 'https://example.com/élections/✓'];

const keys = await memberKeys(9);
const [key, ring] = [keys[0], await ringOf(keys)];
const signatures = PROFILES.flatMap((profile) => [
  [`linkable ${profile}`, ring.sign({ ...signed, key, scope, profile }).signature],
  [`unlinkable ${profile}`, ring.signUnlinkable({ ...signed, key, profile })],
]);
const tags = { scope, tag: key.tag({ scope }), otherScope, otherTag: key.tag({ scope: otherScope }) };
addKeyFixture(
  'linkable',
  key,
  { ...signed, ...tags, file: ring.toText(), id: ring.id },
  { ring: ring.toBytes(), ...Object.fromEntries(signatures) },
);
