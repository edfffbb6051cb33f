// Adds the fixtures that are missing. None is ever written again.

import * as kkw from 'pqveil/kkw';
import { addKeyFixture } from '../support/key-fixtures.js';
import { KKW_SCHEMES } from './support/kkw.js';

const [message, context] = ['a stored message', 'a stored context'];

for (const scheme of KKW_SCHEMES) {
  const signer = await kkw.SigningKey.generate({ scheme });
  addKeyFixture(scheme, signer, { message, context }, { signature: signer.sign({ message, context }) });
}
