import assert from 'node:assert/strict';
import { OprfKey, OprfQuery } from 'pqveil/oprf';
import { readFixture } from '../support/fixtures.js';
import { connectedGold, goldBatch } from './support/gold.js';
import { connected, MODES, QUERY_MODES } from './support/oprf.js';
import { eager, MODE, observed } from './support/silent.js';

export const title = 'The OPRF';
export const pages = ['formats/oprf.md', 'formats/silent-transfers.md', 'formats/verifiable-oprf.md'];
export const fixtures = ['oprf-'];
export const about = `A fixture has a \`key\`, its \`output\` for the \`input\` and the \`context\`, and the same under the key that it derives for the
\`account\`. The \`-messages\` file of its name has a session and, if the mode has them, a one-shot query that give that output.
In \`gold\` the fixture has both public keys too, and the session's batch is \`message1\` to \`message6\`.
The \`-silent-messages\` file has a session that switches to silent transfers, and asks for that input with no context.`;

async function messagesOf(mode) {
  const { text, bytes: stored } = readFixture(`oprf-${mode}`);
  const [key, asked] = [await OprfKey.fromText(text.key), { inputs: [text.input], context: text.context }];
  const { client, server } = await connected(key);
  const bytes = { opening: client.request, acceptance: server.response };
  const record = (name, query, responder) => {
    bytes[name] = query.request;
    bytes[`${name}Response`] = responder.respond(query.request);
    assert.deepEqual(query.finalize(bytes[`${name}Response`]), [stored.output]);
  };
  record('batch', client.query(asked), server);
  if (QUERY_MODES.includes(mode)) record('query', await OprfQuery.create({ mode, ...asked }), key);
  return { bytes };
}

async function goldMessages() {
  const { text, bytes: stored } = readFixture('oprf-gold');
  const pair = await connectedGold(await OprfKey.fromText(text.key));
  const { outputs, messages } = goldBatch(pair, [text.input], text.context);
  assert.deepEqual(outputs, [stored.output]);
  const batch = Object.fromEntries(messages.map((message, index) => [`message${index + 1}`, message]));
  return { bytes: { opening: pair.client.request, acceptance: pair.server.response, ...batch } };
}

async function silentMessages() {
  const { text } = readFixture(`oprf-${MODE}`);
  const key = await OprfKey.fromText(text.key);
  const pair = await eager(key);
  const bytes = { opening: pair.client.request, acceptance: pair.server.response };
  for (const name of ['invitation', 'silentBatch']) {
    const { request, response, outputs } = observed(pair, [text.input]);
    assert.deepEqual(outputs, [key.evaluate(text.input)]);
    Object.assign(bytes, { [name]: request, [`${name}Response`]: response });
  }
  pair.server.dispose();
  return { bytes };
}

export const made = {
  ...Object.fromEntries(MODES.map((mode) => [`oprf-${mode}-messages`, () => messagesOf(mode)])),
  'oprf-gold-messages': goldMessages,
  [`oprf-${MODE}-silent-messages`]: silentMessages,
};
