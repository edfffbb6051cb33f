import type { BlindScheme } from 'pqveil/blind';

/** The schemes that the charts compare, in their order. The others take seconds each, too long for a page. */
export const SCHEMES: Partial<Record<BlindScheme, { isExperimental?: true }>> = {
  'mayo1-fast': {},
  'mayo1-balanced': {},
  'mayo1-short': {},
  'uov-fast': {},
  'mayo3-fast': {},
  'mayo5-fast': {},
  'shake-mayo1-fast': {},
  'rain-mayo1-fast': { isExperimental: true },
};
