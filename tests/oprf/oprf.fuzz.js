// The six messages of each mode, and the handler that takes three of them. A server may answer wrongly unseen, so an
// altered response may give other outputs.

import assert from 'node:assert/strict';
import { createOprfHandler, OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { sealedMutator } from '../fuzz/checksums.js';
import { keyForms } from '../fuzz/keys.js';
import { answered } from '../fuzz/oracles.js';
import { repeatable } from '../fuzz/random.js';

const inputs = ['one'];
const assertOutputs = (outputs) =>
  assert.deepEqual(
    outputs.map(({ length }) => length),
    [32],
  );

/** Each side's state is used up by a message that it takes. These make the same state again. */
async function sides(mode) {
  const [key, again] = [await OprfKey.generate({ mode }), repeatable()];
  const query = () => again(() => OprfQuery.create({ mode, inputs }));
  const client = () => again(() => OprfSession.create({ mode }));
  const opening = (await client()).request;
  const server = () => again(() => key.accept(opening));
  const acceptance = (await server()).response;
  const batch = () =>
    again(async () => {
      const session = await client();
      session.connect(acceptance);
      return session.query({ inputs });
    });
  return { key, again, query, client, opening, server, acceptance, batch };
}

/** Gives messages to one state for as long as it refuses them and stays usable. */
function receiver(make, receive) {
  let state;
  return async (message) => {
    const current = state ?? (await make());
    state = undefined;
    try {
      receive(current, message);
    } catch (error) {
      if (error.code !== 'inconsistent-peer') state = current;
      throw error;
    }
  };
}

const finalize = (query, response) => assertOutputs(query.finalize(response));

const BY_KIND = {
  OprfQuery: async ({ key, query }) => ({
    samples: [(await query()).request],
    check: (request) => key.respond(request),
  }),
  OprfResponse: async ({ key, query }) => ({
    samples: [key.respond((await query()).request)],
    check: receiver(query, finalize),
  }),
  OprfOpening: ({ key, opening }) => ({ samples: [opening], check: (request) => key.accept(request) }),
  OprfAcceptance: ({ client, acceptance }) => ({
    samples: [acceptance],
    check: receiver(client, (session, response) => {
      session.connect(response);
      assert(
        session.maxBatch >= 1 && session.maxBatch <= 512,
        `A batch may have ${session.maxBatch} inputs.`,
      );
    }),
  }),
  OprfBatch: async ({ server, batch }) => ({
    samples: [(await batch()).request],
    check: receiver(server, (session, request) => session.respond(request)),
  }),
  OprfBatchResponse: async ({ server, batch }) => ({
    samples: [(await server()).respond((await batch()).request)],
    check: receiver(batch, finalize),
  }),
};

const handler = {
  name: 'oprf handler',
  cases: 0,
  async prepare() {
    const { key, again, opening, batch } = await sides('am-trusted-client');
    return {
      samples: [opening, (await batch()).request],
      check: (body, index) =>
        again(async () => {
          const handle = createOprfHandler({ key, allow: () => true, trustClients: true });
          const post = (body) => handle(new Request('https://oprf.example', { method: 'POST', body }));
          if (index === 1) await post(opening);
          return answered(post(body), [200, 400, 409, 410, 413]);
        }),
    };
  },
};

const isOneShot = (kind) => ['OprfQuery', 'OprfResponse'].includes(kind);

const oprfKeys = () =>
  Promise.all(['aes', 'am', 'am-trusted-client'].map((mode) => OprfKey.generate({ mode })));

export const targets = [
  ...keyForms('oprf key', 'OprfKey', OprfKey, oprfKeys, {
    mutate: sealedMutator(),
    use: (key) => key.evaluate(''),
  }),
  ...['aes', 'am', 'am-trusted-client'].flatMap((mode) =>
    Object.entries(BY_KIND)
      .filter(([kind]) => mode !== 'am-trusted-client' || !isOneShot(kind))
      .map(([kind, prepare]) => ({
        name: `${mode} ${kind}`,
        kind,
        cases: mode === 'aes' ? 2 : 0,
        prepare: async () => prepare(await sides(mode)),
      })),
  ),
  handler,
];
