import { byProfile, ringOf, signingKeys } from '../sign/support/sign.js';
import { addFixture } from '../support/fixtures.js';

const [message, context] = ['a stored message', 'a stored context'];

const keys = await signingKeys(5);
const [key] = keys;
const ring = await ringOf(keys);
addFixture(
  'ring-am2',
  {
    text: { message, context, secretKey: key.toText(), file: ring.toText(), id: ring.id },
    bytes: { ring: ring.toBytes(), ...byProfile((profile) => ring.sign({ key, message, context, profile })) },
  },
  'v2',
);
