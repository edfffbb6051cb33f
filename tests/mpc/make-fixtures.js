// Adds the fixture of each two-party protocol that has none. A fixture that exists is never written again.

import { addFixture } from '../support/fixtures.js';
import { keysOf, PROTOCOLS, prfOf } from './support/parties.js';

for (const protocol of PROTOCOLS) {
  const prf = await prfOf(protocol, { n: 257, t: 81 });
  const keys = await keysOf(prf);
  const data = 'a stored input';
  const input = prf.hashInput(data);
  addFixture(`mpc-${protocol}`, {
    text: { data, keys: keys.map((key) => key.toText()) },
    bytes: { key: keys[0].toBytes(), input, output: prf.evaluate({ keys, inputs: [input] })[0] },
  });
}
