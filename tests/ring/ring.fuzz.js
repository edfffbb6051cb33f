// Ring signatures, rings and ring files.
import { Ring } from 'pqveil/ring';
import * as sign from 'pqveil/sign';
import { verifier } from '../fuzz/oracles.js';
import { ringForms } from '../fuzz/rings.js';
import { SIGN_SCHEMES } from '../sign/support/sign.js';

const message = 'a message';

async function ringOf(length, scheme) {
  const keys = await Promise.all(Array.from({ length }, () => sign.SigningKey.generate({ scheme })));
  return { key: keys[0], ring: await Ring.from(keys.map(({ publicKey }) => publicKey)) };
}

const rings = () =>
  Promise.all(
    SIGN_SCHEMES.flatMap((scheme) => [1, 2, 5].map(async (size) => (await ringOf(size, scheme)).ring)),
  );

export const targets = [
  ...SIGN_SCHEMES.map((scheme) => ({
    name: `${scheme} ring signature`,
    kind: 'RingSignature',
    cases: 6,
    async prepare() {
      const { key, ring } = await ringOf(5, scheme);
      return verifier([ring.sign({ key, message })], (signature) => ring.verify({ signature, message }));
    },
  })),
  ...ringForms('ring', Ring, rings),
];
