// Reaches into an issuer's expanded key, to make it faulty or dishonest.
import { memories } from '../../support/memory.js';

/** The header and the tracing flag, which come before the seed in a key's bytes. */
const SEED_START = 4;

export const issuerSeed = (issuer) => issuer.toBytes().slice(SEED_START, SEED_START + 32);

/** Views of the seeds from which the key's two expansions draw their coins. It must have been used lately. */
export function seedsInMemory(issuer) {
  const [seed, start] = [issuerSeed(issuer), issuer.toBytes().subarray(0, SEED_START)];
  const found = [];
  for (const { buffer } of memories) {
    const memory = Buffer.from(buffer);
    for (let at = memory.indexOf(seed); at >= 0; at = memory.indexOf(seed, at + 1)) {
      // The cache also holds the whole encoding, by which it finds the key.
      if (!memory.subarray(at - SEED_START, at).equals(start))
        found.push(memory.subarray(at, at + seed.length));
    }
  }
  return found;
}

/** A valid response that is not the honest one, as from an issuer with other coins. Each `variant` from 1 has its own. */
export function anotherResponse(issuer, request, variant = 1) {
  // This also lets memory grow first, which would detach the views.
  issuer.issue(request);
  const seeds = seedsInMemory(issuer);
  for (const seed of seeds) seed[0] ^= variant;
  const response = issuer.issue(request);
  for (const seed of seeds) seed[0] ^= variant;
  return response;
}
