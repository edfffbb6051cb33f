// The conservative schemes on an experimental hash.

import { family } from './support/bench-subjects.js';

export const title = 'Blind credentials on RainHash';
export const hasFloors = true;
export const subpath = 'pqveil/blind';
export const summarySizes = ['token'];

export const subjects = family('rain-mayo1', { show: 14, verify: 10 });
