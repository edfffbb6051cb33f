import { describe, test } from 'vitest';
import { dispose, expectNoResidue, expectWipedBy } from '../support/wiping.js';
import { quiet } from '../threshold/support/trio.js';
import { connect, evaluate, inputsOf, keysOf, network, opening, prfOf } from './support/parties.js';
import { keyCandidates } from './support/reference.js';
import { pack } from './support/vectors.js';

describe('nothing is left of', () => {
  test.each(['garbled', 'circulant-oprf2'])('a session of %s', async (protocol) => {
    const prf = await prfOf(protocol);
    const inputs = inputsOf(prf, 1);
    await expectNoResidue(
      async () => evaluate(await connect(prf), inputs),
      async () => prf.evaluate({ keys: await keysOf(prf), inputs }),
    );
  });

  test('silent transfers, once their sessions are disposed of', async () => {
    const prf = await prfOf('f3f2');
    const inputs = inputsOf(prf, 512);
    await expectNoResidue(
      async () => {
        const pair = await connect(prf);
        for (const batch of [inputs, inputs.slice(0, 1)]) await evaluate(pair, batch);
        dispose(...pair.sessions);
      },
      async () => prf.evaluate({ keys: await keysOf(prf), inputs: inputs.slice(0, 1) }),
    );
  });
});

describe('a secret is found while it is live, and not afterwards:', () => {
  test("a waiting two-party opening's key bits", async () => {
    const prf = await prfOf('f2f3');
    const [keys, controller] = [await keysOf(prf), new AbortController()];
    const outcomes = Promise.allSettled(
      opening({ prf, keys, links: [network().links[0]] }, { signal: controller.signal }),
    );
    await quiet();
    await expectWipedBy(
      () => Promise.all([controller.abort(), outcomes]),
      [pack(2, keyCandidates(keys[0])[0])],
    );
  });
});
