import type { RawKeyOf } from '../shared/keys/raw-keys.ts';

/** `mayo1` and `mayo2` are at NIST level 1, `mayo3` at level 3 and `mayo5` at level 5. */
export type MayoScheme = 'mayo1' | 'mayo2' | 'mayo3' | 'mayo5';

/** A key in the standard's bytes, which do not say their scheme. A secret key is its seed. */
export interface RawKey extends RawKeyOf<MayoScheme> {}

/** Enough for the seed or the randomizer of any scheme. */
export const RANDOM_BYTES = 40;
