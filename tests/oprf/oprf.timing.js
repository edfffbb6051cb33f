import { KeyShare } from 'pqveil/mpc';
import { OprfKey } from 'pqveil/oprf';
import { connect, evaluating, prfOf } from '../mpc/support/parties.js';
import { connected } from './support/oprf.js';
import { drawing, testTiming } from '../timing/measure.js';

for (const mode of ['aes', 'am']) {
  testTiming(`oprf: evaluate under ${mode}, by key and input`, {
    prepare: async (secret) => ({
      key: await drawing(secret, () => OprfKey.generate({ mode })),
      input: secret.subarray(32),
    }),
    run: ({ key, input }) => key.evaluate(input),
  });
}

const { client, server } = await connected(await OprfKey.generate({ mode: 'aes' }));

testTiming('oprf: query, respond and finalize, by input', {
  prepare: (secret) => [secret],
  run(inputs) {
    const query = client.query({ inputs });
    query.finalize(server.respond(query.request));
  },
});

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
