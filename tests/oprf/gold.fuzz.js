// The keys and the eight messages of `gold`, and the handler that takes four of them. An altered response must never
// lead to another output.

import assert from 'node:assert/strict';
import { createOprfHandler, OprfKey, OprfPublicKey, OprfSession } from 'pqveil/oprf';
import { keyPair } from '../fuzz/keys.js';
import { answered } from '../fuzz/oracles.js';
import { repeatable } from '../fuzz/random.js';

const inputs = ['one'];
const generate = (mode = 'gold') => OprfKey.generate({ mode });

/** Runs a client against `ask(request, step)`, to its outputs. */
async function runClient(publicKey, ask) {
  const client = await OprfSession.create({ publicKey });
  client.connect(await ask(client.request, 0));
  const link = client.advance(await ask(client.prepare({ count: inputs.length }), 1));
  client.advance(await ask(link, 2));
  const batch = client.query({ inputs });
  return batch.finalize(await ask(batch.request, 3));
}

function serverOf(key) {
  let session;
  return (request) => {
    if (session) return session.respond(request);
    session = key.accept(request);
    return session.response;
  };
}

/** An honest exchange, which both sides repeat under `again`. */
async function record() {
  const [key, again, requests, responses] = [await generate(), repeatable(), [], []];
  const answer = serverOf(key);
  await again(() =>
    runClient(key.publicKey, (request, step) => {
      [requests[step], responses[step]] = [request, answer(request)];
      return responses[step];
    }),
  );
  return { key, again, requests, responses };
}

const STEPS = [
  ['opening', 'OprfOpening', 'OprfAcceptance'],
  ...['commitments', 'link', 'inputs'].map((name) => [name, 'OprfBatch', 'OprfBatchResponse']),
];

const messageTargets = STEPS.flatMap(([name, requestKind, responseKind], step) => [
  {
    name: `gold ${name}, request`,
    kind: requestKind,
    cases: step === 1 ? 2 : 0,
    async prepare() {
      const { key, again, requests } = await record();
      const check = (request) => again(() => [...requests.slice(0, step), request].forEach(serverOf(key)));
      return { samples: [requests[step]], check };
    },
  },
  {
    name: `gold ${name}, response`,
    kind: responseKind,
    cases: step === 3 ? 2 : 0,
    async prepare() {
      const { key, again, responses } = await record();
      const check = (response) =>
        again(async () => {
          // The server is live, so that only the client's own checks can notice the change.
          const answer = serverOf(key);
          const ask = (request, at) => [answer(request), response][Number(at === step)];
          assert.deepEqual(await runClient(key.publicKey, ask), key.evaluateBatch(inputs));
        });
      return { samples: [responses[step]], check };
    },
  },
]);

const handler = {
  name: 'gold handler',
  cases: 0,
  async prepare() {
    const { key, again, requests } = await record();
    return {
      samples: requests,
      check: (body, step) =>
        again(async () => {
          const handle = createOprfHandler({ key, allow: () => true });
          const post = (body) => handle(new Request('https://oprf.example', { method: 'POST', body }));
          for (const earlier of requests.slice(0, step)) await post(earlier);
          return answered(post(body), [200, 400, 409, 410, 413]);
        }),
    };
  },
};

export const targets = [
  ...keyPair('gold', ['OprfKey', OprfKey], ['OprfPublicKey', OprfPublicKey], ['gold'], { make: generate }),
  ...messageTargets,
  handler,
];
