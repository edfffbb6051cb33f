import { OprfKey } from 'pqveil/oprf';
import { drawing, testTiming } from '../timing/measure.js';
import { connectedGold, goldBatch } from './support/gold.js';

const generate = () => OprfKey.generate({ mode: 'gold' });

testTiming('oprf: evaluate under gold, by key and input', {
  prepare: async (secret) => ({ key: await drawing(secret, generate), input: secret.subarray(32) }),
  run: ({ key, input }) => key.evaluate(input),
});

const pair = await connectedGold(await generate());

testTiming('oprf: a whole gold batch, by input', {
  prepare: (secret) => [secret],
  run: (inputs) => goldBatch(pair, inputs),
});
