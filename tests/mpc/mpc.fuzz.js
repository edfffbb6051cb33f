// Each party's messages in each protocol. The parties are semi-honest, so an altered one may change the outputs.

import assert from 'node:assert/strict';
import { KeyShare, MpcSession, WeakPrf } from 'pqveil/mpc';
import { sealedMutator } from '../fuzz/checksums.js';
import { keyForms } from '../fuzz/keys.js';
import { replayed } from '../fuzz/replay.js';

async function prepare(protocol, self) {
  const size = protocol.startsWith('circulant') ? { n: 19, t: 7 } : undefined;
  const prf = await WeakPrf.from({ protocol, size });
  const isOprf = protocol.includes('oprf');
  const keys = [await KeyShare.generate({ prf }), isOprf ? undefined : await KeyShare.generate({ prf })];
  const shares = prf.split(prf.hashInput('an input'));

  async function play(index, link) {
    const session = await MpcSession.open({ prf, index, key: keys[index], link, timeoutMs: 300_000 });
    try {
      return await session.evaluate({
        ...((!isOprf || index === 1) && { inputs: [shares[index]] }),
        ...(size && { correlations: await session.preprocess({ count: 1 }) }),
      });
    } finally {
      session.dispose();
    }
  }
  function check(outputs, honest) {
    assert.equal(outputs.length, honest.length);
    for (const output of outputs) assert.doesNotThrow(() => prf.combine([output, output]));
  }
  return replayed({ parties: 2, self, play, check });
}

const MESSAGES = ['f2f3', 'f3f2', 'garbled', 'circulant', 'circulant-oprf1', 'circulant-oprf2'].flatMap(
  (protocol) =>
    [0, 1].map((self) => ({
      name: `${protocol} messages, to party ${self}`,
      kind: 'MpcMessage',
      cases: protocol === 'f2f3' && self === 0 ? 2 : 0,
      prepare: () => prepare(protocol, self),
    })),
);

const PRFS = [
  { protocol: 'f2f3' },
  { protocol: 'f3f2' },
  { protocol: 'circulant-oprf2', size: { n: 19, t: 5 } },
];
const shares = () =>
  Promise.all(PRFS.map(async (prf) => KeyShare.generate({ prf: await WeakPrf.from(prf) })));

export const targets = [
  ...keyForms('mpc key share', 'MpcKey', KeyShare, shares, {
    mutate: sealedMutator(),
    use: ({ prf }) => prf.hashInput(''),
  }),
  ...MESSAGES,
];
