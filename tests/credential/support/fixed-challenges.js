// Makes all proofs meet the same challenges, so that only a secret can make their traces differ.
import { holdingHooks } from '../../support/constant-time/held-fields.js';
import { ABSORB } from '../../support/constant-time/zeroed-fields.js';

/** A statement's public values, which the prover needs again. */
const STATEMENT = [
  'target',
  'holder id',
  'attributes',
  'amount',
  'disclosed',
  'tag',
  'serial',
  'next target',
];
/** The prover's messages. */
const MESSAGES = ['salt', 'tree', 'corrections', 'u hash', 'v hash', 'witness', 'constant', 'coefficients'];

let areFixed = false;

/**
 * The `hooks` that `withFixedChallenges` needs in a traced module, whose memory `view(address, length)` gives. Another
 * scheme names the public values of its own statement in `held`.
 */
export function challengeHooks(view, held = STATEMENT.map((label) => `credential/proof ${label}`)) {
  const hooks = holdingHooks(held, view, MESSAGES);
  return { [ABSORB]: (...call) => void (areFixed && hooks[ABSORB](...call)) };
}

/** Runs `prove`, which is synchronous, with all that a verifier knows hashed as zeros. Its proof will not verify. */
export function withFixedChallenges(prove) {
  areFixed = true;
  try {
    return prove();
  } finally {
    areFixed = false;
  }
}
