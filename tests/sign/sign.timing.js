import * as sign from 'pqveil/sign';
import { drawing, testTiming } from '../timing/measure.js';
import { testSigningTime } from '../timing/signatures.js';

testSigningTime('sign: sign, by key', sign.SigningKey);
testSigningTime('sign: sign with am1, by key', sign.SigningKey, { scheme: 'am1' });

testTiming('sign: expand a key', {
  prepare: async (secret) => (await drawing(secret, () => sign.SigningKey.generate())).toBytes(),
  run: (bytes) => sign.SigningKey.fromBytes(bytes),
});
