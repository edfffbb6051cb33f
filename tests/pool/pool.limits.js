import { IssuerKey } from 'pqveil/blind';
import { VerifierPool } from 'pqveil/pool';
import { overlongProof, shortInput, times, zeros } from '../limits/sizes.js';

async function pooled() {
  const [pool, { publicKey }] = [await VerifierPool.create({ workers: 1 }), await IssuerKey.generate()];
  return (options) => pool.verify({ publicKey, token: zeros(0), message: '', ...options });
}

export const inputs = [
  overlongProof("a pool's token", async () => {
    const verify = await pooled();
    return [zeros(0), (token) => verify({ token })];
  }),
  shortInput(
    "a pool's message",
    async () => {
      const verify = await pooled();
      return (message) => verify({ message });
    },
    { within: ['false'] },
  ),
  {
    name: "a pool's queue",
    usual: 10,
    limit: 129,
    beyond: 'busy',
    async prepare(size) {
      const verify = await pooled();
      return () => Promise.all(times(size, () => verify()));
    },
  },
  {
    name: "a pool's workers",
    usual: 1,
    limit: 1024,
    largest: 2,
    prepare: (workers) => () => VerifierPool.create({ workers }),
  },
];
