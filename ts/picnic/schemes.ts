import type { RawKeyOf } from '../shared/keys/raw-keys.ts';

/** A NIST level, and the Fiat–Shamir or the Unruh transform. */
export type PicnicScheme = `picnic-l${1 | 3 | 5}-${'fs' | 'ur'}`;

/** A key in the standard's bytes, whose first must be the id of `scheme`. */
export interface RawKey extends RawKeyOf<PicnicScheme> {}
