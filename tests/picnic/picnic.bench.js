// Standard Picnic. LowMC's constants are generated on first use, so the first call is timed too.

import { SigningKey } from 'pqveil/picnic';
import { signatureCases } from '../bench/cases.js';
import { firstCall } from '../bench/first-call.js';

const SIGN_ONCE = "(await pqveil.SigningKey.generate(input)).sign({ message: 'message' });";

export const title = 'Picnic';
export const hasFloors = true;
export const subpath = 'pqveil/picnic';
export const summarySizes = ['signature', 'raw public key'];

function pqveil(scheme, targets) {
  async function create() {
    const key = await SigningKey.generate({ scheme });
    const { operations, sizes } = signatureCases({
      sign: (message) => key.sign({ message }),
      verify: (signature, message) => key.publicKey.verify({ signature, message }),
      sizes: { 'raw public key': key.publicKey.toRaw().length },
    });
    // A level's two transforms have the same constants.
    return {
      operations: { ...operations, ...(scheme.endsWith('-fs') && firstCall(subpath, SIGN_ONCE, { scheme })) },
      sizes,
    };
  }
  return { name: scheme, ours: true, targets, create };
}

export const subjects = [
  pqveil('picnic-l1-fs', { time: { sign: 1.5, verify: 1.3 } }),
  pqveil('picnic-l1-ur'),
  pqveil('picnic-l3-fs'),
  pqveil('picnic-l3-ur'),
  pqveil('picnic-l5-fs', { time: { sign: 7, verify: 6 } }),
  pqveil('picnic-l5-ur'),
];
