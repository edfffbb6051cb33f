// Zeroes chosen fields of a transcript as they are hashed, so that what is public cannot make traces differ.

export const ABSORB = 'pqveil_primitives::symmetric::sponge::Sponge::absorb';
/** It reveals how many rounds it took to replace rejected codes, which says nothing of the trits that it keeps. */
export const REJECT = 'pqveil_primitives::fields::gf3::sample::replace_invalid';

/** The prover goes on to use its witness and a statement's digest, so those are put back as the next field begins. */
const USED_AGAIN = ['secret', 'digest'];

let restore;
let zeroed = [];
let protocol;
let lastTwoAbsorbed = [];

/** The `hooks` that `withZeroed` needs in a traced module, whose memory `view(address, length)` gives. */
export const zeroingHooks = (view) => ({
  // A transcript absorbs its protocol's name, and then each field's label, length and value.
  [ABSORB](_sponge, address, length) {
    restore?.();
    const bytes = view(address, length);
    const [label, previous] = lastTwoAbsorbed;
    const kept = USED_AGAIN.includes(label) && Buffer.from(bytes);
    restore = kept ? () => bytes.set(kept) : undefined;
    if (zeroed.includes(label) || zeroed.includes(`${protocol} ${label}`)) bytes.fill(0);
    const absorbed = bytes.toString('latin1');
    protocol = absorbed.match(/^pqveil\/\d\/(?:\w+\/)?(\w+)$/)?.[1] ?? protocol;
    lastTwoAbsorbed = [previous, absorbed];
  },
});

/** Runs `action` with these fields zeroed. Each is a label, alone or after the last word of its protocol's name. */
export async function withZeroed(fields, action) {
  zeroed = fields;
  try {
    return await action();
  } finally {
    zeroed = [];
  }
}
