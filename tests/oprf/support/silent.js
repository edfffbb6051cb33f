import { OprfSession } from 'pqveil/oprf';

export const MODE = 'am-trusted-client';
export const SETUP_BYTES = 636_914;
export const REFILL_BYTES = 156 * 160;
/** The inputs that one round of silent transfers pays for, in batches that are multiples of four. */
export const ROUND_INPUTS = 10_576;

export const isSilent = (request) => request[42] === 0x80;
export const requestBytes = (count) => 43 + 180 * count + 160 * Math.ceil(count / 4) + 32;

/** A session whose client expects many inputs, and so invites silent transfers in its first batch. */
export async function eager(key) {
  const client = await OprfSession.create({ mode: MODE, expectedInputs: 100_000 });
  const server = key.accept(client.request);
  client.connect(server.response);
  return { client, server };
}

/** One batch's messages and outputs. */
export function observed({ client, server }, inputs) {
  const query = client.query({ inputs });
  const { request } = query;
  const response = server.respond(request);
  return { request, response, outputs: query.finalize(response) };
}

/** A session whose next batch is silent, if the server had room. */
export async function switched(key) {
  const pair = await eager(key);
  observed(pair, []);
  return pair;
}
