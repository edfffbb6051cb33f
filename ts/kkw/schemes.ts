/** A NIST level, and a trade of time for size. */
export type KkwScheme = 'kkw1-fast' | 'kkw1-short' | 'kkw5-fast';
