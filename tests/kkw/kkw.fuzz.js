import * as kkw from 'pqveil/kkw';
import { signature, signingKeys } from '../fuzz/signatures.js';

export const targets = [
  ...signingKeys('kkw', kkw, ['kkw1-fast', 'kkw1-short', 'kkw5-fast']),
  signature(kkw, 'kkw1-fast', { kind: 'Signature', cases: 4 }),
  signature(kkw, 'kkw1-short', { kind: 'Signature' }),
  signature(kkw, 'kkw5-fast', { kind: 'Signature' }),
];
