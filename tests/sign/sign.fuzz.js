import * as sign from 'pqveil/sign';
import { signature, signingKeys } from '../fuzz/signatures.js';
import { SIGN_SCHEMES } from './support/sign.js';

export const targets = [
  ...signingKeys('sign', sign, ['am2', 'am1']),
  ...SIGN_SCHEMES.flatMap((scheme) => [
    signature(sign, scheme, { kind: 'Signature', cases: 6, profile: 'fast' }),
    signature(sign, scheme, { kind: 'Signature', profile: 'short' }),
  ]),
];
