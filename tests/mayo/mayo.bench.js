// Standard MAYO of round 3, beside liboqs's. That is round 2, whose MAYO1 is a little smaller.

import { createMAYO1, createMAYO2, createMAYO3, createMAYO5 } from '@oqs/liboqs-js/sig';
import { SigningKey } from 'pqveil/mayo';
import { signatureCases } from '../bench/cases.js';

function pqveil(scheme, targets) {
  async function create() {
    const key = await SigningKey.generate({ scheme });
    return signatureCases({
      sign: (message) => key.sign({ message }),
      verify: (signature, message) => key.publicKey.verify({ signature, message }),
      sizes: { 'raw public key': key.publicKey.toRaw().length },
    });
  }
  return { name: scheme, ours: true, targets, create };
}

/** It expands the key in every call, where pqveil keeps it expanded. */
function liboqs(name, load) {
  async function create() {
    const scheme = await load();
    const { publicKey, secretKey } = scheme.generateKeyPair();
    return signatureCases({
      sign: (message) => scheme.sign(message, secretKey),
      verify: (signature, message) => scheme.verify(message, signature, publicKey),
      sizes: { 'raw public key': publicKey.length },
    });
  }
  return { name: `${name} of round 2, @oqs/liboqs-js`, create };
}

export const title = 'MAYO';
export const subpath = 'pqveil/mayo';
export const summarySizes = ['signature', 'raw public key'];
/** liboqs imports these by computed paths, which a bundler cannot follow. */
export const unbundled = {
  from: '@oqs/liboqs-js',
  files: [1, 2, 3, 5].map((set) => `dist/mayo-${set}.min.js`),
};

export const subjects = [
  pqveil('mayo1', { time: { sign: 0.3, verify: 0.15 }, size: { signature: 464 } }),
  pqveil('mayo2'),
  pqveil('mayo3'),
  pqveil('mayo5'),
  liboqs('MAYO1', createMAYO1),
  liboqs('MAYO2', createMAYO2),
  liboqs('MAYO3', createMAYO3),
  liboqs('MAYO5', createMAYO5),
];
