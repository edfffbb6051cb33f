import { KeyShare } from 'pqveil/mpc';
import { testTiming } from '../timing/measure.js';
import { connect, evaluating, prfOf } from './support/parties.js';

const prf = await prfOf('f2f3');
const pair = await connect(prf, [await KeyShare.generate({ prf }), await KeyShare.generate({ prf })]);

testTiming('mpc: a call of f2f3, by both shares of the input', {
  secretBytes: 256,
  prepare(secret) {
    pair.takeSent();
    return [secret.subarray(0, 128), secret.subarray(128)].map((share) => ({ inputs: [share] }));
  },
  run: (shared) => Promise.all(evaluating(pair, shared)),
});
