import * as picnic from 'pqveil/picnic';
import { signature, signingKeys } from '../fuzz/signatures.js';

export const targets = [
  ...signingKeys('picnic', picnic, ['picnic-l1-fs'], 10),
  ...signingKeys('other picnic', picnic, ['picnic-l1-ur', 'picnic-l3-fs', 'picnic-l5-ur'], 0),
  signature(picnic, 'picnic-l1-fs', { cases: 4 }),
  ...['picnic-l1-ur', 'picnic-l3-fs', 'picnic-l5-ur'].map((scheme) => signature(picnic, scheme)),
];
