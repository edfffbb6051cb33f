// The conservative schemes that bind metadata.

import { family } from './support/bench-subjects.js';

export const title = 'Blind credentials on SHAKE256';
export const hasFloors = true;
export const subpath = 'pqveil/blind';
export const summarySizes = ['token'];

export const subjects = [
  ...family('shake-mayo1', { show: 66, verify: 14 }),
  ...family('shake-mayo3', { show: 250, verify: 60 }),
  ...family('shake-mayo5', { show: 450, verify: 120 }),
];
