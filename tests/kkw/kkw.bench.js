// The experimental KKW signatures.

import { SigningKey } from 'pqveil/kkw';
import { context, signatureCases } from '../bench/cases.js';

/** Within 5% of the paper's estimate. */
const nearKibibytes = (estimate) => Math.floor(1.05 * 1024 * estimate);

function pqveil(scheme, targets) {
  async function create() {
    const key = await SigningKey.generate({ scheme });
    return signatureCases({
      sign: (message) => key.sign({ message, context }),
      verify: (signature, message) => key.publicKey.verify({ signature, message, context }),
      sizes: { 'public key': key.publicKey.toBytes().length },
    });
  }
  return { name: scheme, ours: true, targets, create };
}

export const title = 'KKW';
export const hasFloors = true;
export const subpath = 'pqveil/kkw';
export const summarySizes = ['signature', 'public key'];

export const subjects = [
  pqveil('kkw1-fast', { time: { sign: 6, verify: 6 }, size: { signature: nearKibibytes(11.54) } }),
  pqveil('kkw1-short', { size: { signature: nearKibibytes(10.66) } }),
  pqveil('kkw5-fast'),
];
