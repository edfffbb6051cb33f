import { OprfKey } from 'pqveil/oprf';
import { drawing, testTiming } from '../timing/measure.js';
import { connected } from './support/oprf.js';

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
