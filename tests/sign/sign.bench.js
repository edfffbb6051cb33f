// Alternating-moduli signatures, beside the standard post-quantum signatures.

import { ml_dsa44 } from '@noble/post-quantum/ml-dsa.js';
import { slh_dsa_sha2_128f } from '@noble/post-quantum/slh-dsa.js';
import { SigningKey } from 'pqveil/sign';
import { context, signatureCases } from '../bench/cases.js';

function pqveil(profile, { bytes, y }) {
  async function create() {
    const key = await SigningKey.generate();
    return signatureCases({
      sign: (message) => key.sign({ message, context, profile }),
      verify: (signature, message) => key.publicKey.verify({ signature, message, context }),
      sizes: { 'public key': key.publicKey.toBytes().length },
    });
  }
  const targets = { time: { sign: y, verify: y }, size: { signature: bytes } };
  return { name: profile, ours: true, targets, create };
}

function noble(name, scheme) {
  function create() {
    const { publicKey, secretKey } = scheme.keygen();
    return signatureCases({
      sign: (message) => scheme.sign(message, secretKey),
      verify: (signature, message) => scheme.verify(signature, message, publicKey),
      sizes: { 'public key': publicKey.length },
    });
  }
  return { name: `${name}, @noble/post-quantum`, create };
}

export const title = 'Signatures';
export const hasFloors = true;
export const charted = 'verify';
export const subpath = 'pqveil/sign';
export const summarySizes = ['signature', 'public key'];

export const subjects = [
  pqveil('fast', { bytes: 5_500, y: 1.25 }),
  pqveil('balanced', { bytes: 4_800, y: 9 }),
  pqveil('short', { bytes: 4_150, y: 100 }),
  noble('ML-DSA-44', ml_dsa44),
  noble('SLH-DSA-SHA2-128f', slh_dsa_sha2_128f),
];
