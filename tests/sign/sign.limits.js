import * as sign from 'pqveil/sign';
import { signatureInputs, signedInput } from '../limits/signatures.js';
import { times, zeros } from '../limits/sizes.js';

export const inputs = [
  ...signatureInputs('sign', sign),
  signedInput('sign', sign, 'context'),
  {
    name: 'sign message, pieces of one byte',
    usual: 100,
    largest: 100_000,
    prepare: (size) => () => sign.MessageDigest.from(times(size, () => zeros(1)).values()),
  },
];
