// Two parties may run different releases, so their messages are pinned too. This also notices a lost salt, index or
// tweak, which would repeat a pad and change no output.
import { createHash } from 'node:crypto';
import { KeyShare } from 'pqveil/mpc';
import { expect, test } from 'vitest';
import { withStuckRandomness } from '../support/checks.js';
import { readFixture } from '../support/fixtures.js';
import { connect, evaluate, inputsOf, PROTOCOLS } from './support/parties.js';

const DIGESTS = {
  f2f3: '954a74065d759c4501d5b1551618989c3a2f27df9756b144966422c4df9d9381',
  f3f2: '00c34455cde4423be69fce8283521aafb78e8fd51686ee5364e17cd2804046d5',
  garbled: '85a6e3636d92c0fde7c700ea51202f5c2dd6365e9bcc0b8ee1c578d8bccd4379',
  circulant: '4f09f9f358d53b4a0e185d5d35e1fedc5a8fa5f6e091296c5f7809df6207bdac',
  'circulant-oprf1': 'd4b9d8d0dd259f95f15c1e556f0bcacab68c811c4722d8c53ba1cd9b956af77a',
  'circulant-oprf2': '9492ef2841a89b1b0615607bb79b7c5c98d77a39d5225963a8775c8a7e7f6e6e',
};

test.each(PROTOCOLS)('the messages of %s are unchanged', (protocol) =>
  withStuckRandomness(async () => {
    const keys = await Promise.all(
      readFixture(`mpc-${protocol}`).text.keys.map((key) => KeyShare.fromText(key)),
    );
    const pair = await connect(keys[0].prf, keys);
    // An extension for 65 evaluations has a second piece.
    await evaluate(pair, inputsOf(pair.prf, protocol === 'f2f3' ? 65 : 2));
    const messages = Buffer.concat([...pair.opened.flat(), ...pair.sent.flat()]);
    expect(createHash('sha256').update(messages).digest('hex')).toBe(DIGESTS[protocol]);
  }),
);
