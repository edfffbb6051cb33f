import { KeyShare, WeakPrf } from 'pqveil/mpc';
import { keyInputs } from '../limits/keys.js';
import { KiB, MiB, padded, shortInput } from '../limits/sizes.js';
import { connect, evaluate, inputsOf, keysOf, network, opening, prfOf } from './support/parties.js';

const ON_A_LINK = { usual: 100 * KiB, limit: 16 * MiB };

const BATCHES = {
  f2f3: 4096,
  f3f2: 4096,
  garbled: 512,
  circulant: 1024,
  'circulant-oprf1': 1024,
  'circulant-oprf2': 1024,
};

export const inputs = [
  ...keyInputs('mpc key share', KeyShare, async () =>
    KeyShare.generate({ prf: await WeakPrf.from({ protocol: 'f2f3' }) }),
  ),
  ...Object.entries(BATCHES).map(([protocol, limit]) => ({
    name: `mpc batch, ${protocol}`,
    usual: 4,
    limit,
    async prepare(size) {
      const prf = await prfOf(protocol, { n: 256, t: 81 });
      const [pair, inputs] = [await connect(prf), inputsOf(prf, size)];
      return () => evaluate(pair, inputs);
    },
  })),
  {
    // Its cost is quadratic in n by design. Ten times the usual is past the limit, so growth is not compared.
    name: 'mpc circulant size',
    usual: 256,
    limit: 2048,
    beyond: 'invalid-argument',
    prepare: (n) => async () => {
      const prf = await WeakPrf.from({ protocol: 'circulant', size: { n, t: n } });
      return evaluate(await connect(prf), inputsOf(prf, 1));
    },
  },
  shortInput('mpc data to hash', async () => {
    const prf = await prfOf('f3f2');
    return (data) => prf.hashInput(data);
  }),
  {
    name: 'mpc message',
    ...ON_A_LINK,
    within: ['malformed'],
    async prepare(size) {
      const prf = await prfOf('f2f3');
      const [keys, { links }] = [await keysOf(prf), network((message) => padded(message, size))];
      return () => Promise.all(opening({ prf, keys, links }));
    },
  },
];
