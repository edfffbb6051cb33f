// The messages of silent transfers. Either side may answer wrongly unseen, so an altered one may give other outputs.

import assert from 'node:assert/strict';
import { OprfKey } from 'pqveil/oprf';
import { repeatable } from '../fuzz/random.js';
import { eager, MODE, switched } from './support/silent.js';

/** A target whose `message` of one exchange goes to a fresh copy of the side that `receive`s it. */
function target(name, kind, start, message, receive) {
  async function prepare() {
    const [key, again] = [await OprfKey.generate({ mode: MODE }), repeatable()];
    // A server has room for few such sessions, so each is disposed of.
    const inSession = (use) =>
      again(async () => {
        const { client, server } = await start(key);
        try {
          return use({ server, query: client.query({ inputs: ['one'] }) });
        } finally {
          for (const side of [client, server]) side.dispose();
        }
      });
    return {
      samples: [await inSession(message)],
      check: (bytes) => inSession((sides) => receive(sides, bytes)),
    };
  }
  return { name: `${MODE} ${name}`, kind, cases: 0, prepare };
}

const responseOf = ({ server, query }) => server.respond(query.request);
const finalize = ({ query }, response) => assert.equal(Buffer.concat(query.finalize(response)).length, 32);

export const targets = [
  target('silent set-up', 'OprfBatchResponse', eager, responseOf, finalize),
  target(
    'silent batch',
    'OprfBatch',
    switched,
    ({ query }) => query.request,
    ({ server }, request) => server.respond(request),
  ),
  target('silent response', 'OprfBatchResponse', switched, responseOf, finalize),
];
