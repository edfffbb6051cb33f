// Makes all proofs meet the same challenges, so that only a secret can make their traces differ.

import { HOLDER_KEY_BYTES } from './blind.js';

const ABSORB = 'pqveil_primitives::symmetric::sponge::Sponge::absorb';

/** The labels of the prover's messages, all of which a verifier reads or recomputes from the token. */
const PUBLISHED = new Set([
  ...['rand digest', 'salt', 'tree', 'corrections', 'u hash', 'v hash'],
  ...['rand', 'witness', 'constant', 'coefficients'],
]);

let areChallengesFixed = false;
let lastTwoAbsorbed = [];

/** The `hooks` that `withFixedChallenges` needs in a traced module, whose memory `view(address, length)` gives. */
export const challengeHooks = (view) => ({
  // A transcript absorbs a field's label, then its length, then its value.
  [ABSORB](_sponge, address, length) {
    if (!areChallengesFixed) return;
    const bytes = view(address, length);
    // The same label also draws the holder's secret seed, which must stay.
    const isHolderKey = lastTwoAbsorbed[0] === 'holder key' && length === HOLDER_KEY_BYTES;
    // An output has a label and a length too, but no value after them.
    const isValue = /[^\0]/.test(lastTwoAbsorbed[1]);
    if (isHolderKey || (isValue && PUBLISHED.has(lastTwoAbsorbed[0]))) bytes.fill(0);
    lastTwoAbsorbed = [lastTwoAbsorbed[1], bytes.toString('latin1')];
  },
});

/** Runs `action` with the prover's messages zeroed as they are hashed. */
export async function withFixedChallenges(action) {
  areChallengesFixed = true;
  try {
    return await action();
  } finally {
    areChallengesFixed = false;
  }
}
