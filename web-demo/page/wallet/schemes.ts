import type { BlindScheme } from 'pqveil/blind';

/** The schemes that the charts compare, in their order. A new scheme needs only its line here. */
export const SCHEMES: Record<BlindScheme, { isExperimental?: true }> = {
  'mayo1-fast': {},
  'mayo1-balanced': {},
  'mayo1-short': {},
  'uov-fast': { isExperimental: true },
};
