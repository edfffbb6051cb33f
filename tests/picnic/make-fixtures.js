// Adds the fixtures that are missing. None is ever written again.

import { createHash } from 'node:crypto';
import * as picnic from 'pqveil/picnic';
import { addKeyFixture } from '../support/key-fixtures.js';
import { PICNIC_SCHEMES } from './support/picnic.js';

const message = 'a stored message';

for (const scheme of PICNIC_SCHEMES) {
  const standard = await picnic.SigningKey.generate({ scheme });
  // Signatures are very long, so the digest of the deterministic one stands for it.
  const signature = standard.sign({ message, randomizer: new Uint8Array() });
  const signatureDigest = createHash('sha256').update(signature).digest('hex');
  addKeyFixture(scheme, standard, { message, signatureDigest });
}
