// The one-more schemes above level 1.

import { family } from './support/bench-subjects.js';

export const title = 'Blind credentials at levels 3 and 5';
export const hasFloors = true;
export const subpath = 'pqveil/blind';
export const summarySizes = ['token'];

export const subjects = [
  ...family('mayo3', { show: 16, verify: 14 }),
  ...family('mayo5', { show: 36, verify: 32 }),
];
