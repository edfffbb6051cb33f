/** Smaller and faster, on a new assumption. */
export type OneMoreScheme = `mayo${1 | 3 | 5}-${'fast' | 'short'}` | 'mayo1-balanced' | 'uov-fast';

/** They need only MAYO's trapdoor and a hash. The `shake-` ones bind metadata. */
export type ConservativeScheme =
  `shake-mayo${1 | 3 | 5}-${'fast' | 'short'}` | `rain-mayo1-${'fast' | 'short'}`;

/** The `rain-` schemes are experimental. */
export type BlindScheme = OneMoreScheme | ConservativeScheme;

/** How a token is tied to its context. Only a `traceable` credential is unsafe to copy. */
export type TokenKind = 'holder-key' | 'traceable' | 'privacy-pass' | 'conservative';
