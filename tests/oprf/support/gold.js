import { OprfSession } from 'pqveil/oprf';

/** Both sides of a new `gold` session. */
export async function connectedGold(key, options) {
  const client = await OprfSession.create({ publicKey: key.publicKey });
  const server = key.accept(client.request, options);
  client.connect(server.response);
  return { client, server };
}

/** Prepares a batch, and gives its first four messages. */
export function prepare({ client, server }, count) {
  const messages = [];
  for (let request = client.prepare({ count }); request; request = client.advance(messages.at(-1)))
    messages.push(request, server.respond(request));
  return messages;
}

/** The outputs of one batch, and its six messages. */
export function goldBatch(pair, inputs, context) {
  const messages = prepare(pair, inputs.length);
  const batch = pair.client.query({ inputs, context });
  messages.push(batch.request, pair.server.respond(batch.request));
  return { outputs: batch.finalize(messages.at(-1)), messages };
}
