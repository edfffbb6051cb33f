// Proofs of a one-block preimage, beside the sizes in the PoMFRIT paper.

import { PreimageStatement } from 'pqveil/proof';
import { accepted, context } from '../bench/cases.js';

const PAPER = "the paper's Table 2";

function pqveil(hash, profile, paperKib) {
  async function create() {
    const preimage = crypto.getRandomValues(new Uint8Array(64));
    const statement = await PreimageStatement.fromPreimage({ hash, preimage });
    const prove = () => statement.prove({ preimage, context, profile });
    const proof = prove();
    const verify = () => accepted(statement.verify({ proof, context }));
    verify();
    return {
      operations: { prove: { run: prove }, verify: { run: verify } },
      sizes: { proof: proof.length, [PAPER]: Math.round(paperKib * 1024) },
    };
  }
  return { name: `${hash}, ${profile}`, ours: true, isSlow: profile === 'short', create };
}

export const title = 'Preimage proofs';
export const hasFloors = true;
export const subpath = 'pqveil/proof';
export const summarySizes = ['proof', PAPER];

export const subjects = [
  pqveil('shake256', 'fast', 21.1),
  pqveil('shake256', 'short', 14.9),
  pqveil('rainhash', 'fast', 10.5),
  pqveil('rainhash', 'short', 7.6),
];
