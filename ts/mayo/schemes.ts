import type { RawKeyOf } from '../runtime/raw-keys.ts';

export type MayoScheme = 'mayo1' | 'mayo2' | 'mayo3' | 'mayo5';

/** A key in the standard's bytes, which do not say their scheme. A secret key is its seed. */
export type RawKey = RawKeyOf<MayoScheme>;

/** Enough for the seed or the randomizer of any scheme. */
export const RANDOM_BYTES = 40;
