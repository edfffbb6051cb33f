import { OprfKey, OprfSession } from 'pqveil/oprf';

export const QUERY_MODES = ['aes', 'am'];
export const MODES = [...QUERY_MODES, 'am-trusted-client'];
export const MAX_BATCH = { aes: 32, am: 128, 'am-trusted-client': 512 };

/**
 * Traces hold still the public values that steer, by hashing these fields as zeros. The first reaches ML-KEM's ρ, which is
 * sent. The others make the check's key, which anyone can compute from the messages.
 */
export const HELD_FIELDS = [
  'oprf/client purpose',
  'ot/extension trees',
  'ot/extension batch',
  'ot/extension corrections',
];

export const numbered = (length) => Array.from({ length }, (_, index) => `input ${index}`);

/** Both sides of a new session. */
export async function connected(key, options) {
  const client = await OprfSession.create({ mode: key.mode });
  const server = key.accept(client.request, options);
  client.connect(server.response);
  return { client, server };
}

/** The outputs of one batch. */
export function exchange({ client, server }, inputs, context) {
  const query = client.query({ inputs, context });
  return query.finalize(server.respond(query.request));
}

export const keysByMode = async () =>
  Object.fromEntries(await Promise.all(MODES.map(async (mode) => [mode, await OprfKey.generate({ mode })])));
