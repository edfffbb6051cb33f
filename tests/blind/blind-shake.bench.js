// The conservative schemes that bind metadata.

import { family } from './support/bench-subjects.js';

export const title = 'Blind credentials on SHAKE256';
export const hasFloors = true;
export const subpath = 'pqveil/blind';
export const summarySizes = ['token'];

export const subjects = [
  ...family('shake-mayo1', { show: 18, verify: 14 }),
  ...family('shake-mayo3', { show: 60, verify: 60 }),
  ...family('shake-mayo5', { show: 110, verify: 120 }),
];
