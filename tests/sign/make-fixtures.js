// Adds the fixtures that are missing. None is ever written again.
import { addKeyFixture } from '../support/key-fixtures.js';
import { byProfile, signingKeys } from './support/sign.js';

const [message, context] = ['a stored message', 'a stored context'];

const [key] = await signingKeys(1);
addKeyFixture(
  'sign-am2',
  key,
  { message, context },
  byProfile((profile) => key.sign({ message, context, profile })),
  'v2',
);
