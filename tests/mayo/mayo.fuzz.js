import * as mayo from 'pqveil/mayo';
import { signature, signingKeys } from '../fuzz/signatures.js';

export const targets = [
  ...signingKeys('mayo', mayo, ['mayo1'], 10),
  ...signingKeys('other mayo', mayo, ['mayo2', 'mayo3', 'mayo5'], 0),
  signature(mayo, 'mayo1', { cases: 20 }),
  ...['mayo2', 'mayo3', 'mayo5'].map((scheme) => signature(mayo, scheme)),
];
