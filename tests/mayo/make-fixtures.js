// Adds the fixtures that are missing. None is ever written again.

import * as mayo from 'pqveil/mayo';
import { addKeyFixture } from '../support/key-fixtures.js';
import { MAYO_SCHEMES } from './support/mayo.js';

const message = 'a stored message';

for (const scheme of MAYO_SCHEMES) {
  const standard = await mayo.SigningKey.generate({ scheme });
  addKeyFixture(`mayo-${scheme}`, standard, { message }, { signature: standard.sign({ message }) });
}
