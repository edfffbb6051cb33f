// Hashes chosen fields of a transcript as zeros, and then puts their values back, since the protocol still needs them.

import { ABSORB } from './zeroed-fields.js';

/**
 * The `hooks` of a traced module, whose memory `view(address, length)` gives. Each of the `held` fields is a protocol's
 * name and a label. A value with one of the `freed` labels is freed once it is hashed, so it is not put back.
 */
export function holdingHooks(held, view, freed = []) {
  let protocol;
  let lastTwoAbsorbed = [];
  let restore;
  return {
    // A transcript absorbs its protocol's name, and then each field's label, length and value.
    [ABSORB](_sponge, address, length) {
      // The value is needed again, but never before the next label is absorbed.
      restore?.();
      restore = undefined;
      const bytes = view(address, length);
      const [label, previous] = lastTwoAbsorbed;
      const absorbed = bytes.toString('latin1', 0, 40);
      if (freed.includes(label)) bytes.fill(0);
      if (held.includes(`${protocol} ${label}`)) {
        const value = Buffer.from(bytes);
        restore = () => bytes.set(value);
        bytes.fill(0);
      }
      protocol = absorbed.match(/^pqveil\/1\/(.+)$/)?.[1] ?? protocol;
      lastTwoAbsorbed = [previous, absorbed];
    },
  };
}
