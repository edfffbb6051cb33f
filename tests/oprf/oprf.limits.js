import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { keyInputs } from '../limits/keys.js';
import { KiB, MiB, overlong, shortInput, times, zeros } from '../limits/sizes.js';
import { connected, exchange, MAX_BATCH, numbered } from './support/oprf.js';

const oprfInput = (name, call) =>
  shortInput(`OPRF ${name}`, async () => {
    const key = await OprfKey.generate();
    return (bytes) => call(key, bytes);
  });

async function ask(key, options) {
  const query = await OprfQuery.create({ mode: key.mode, inputs: ['one'], ...options });
  return query.finalize(key.respond(query.request));
}

const oprfMessage = (name, prepare) =>
  overlong(`OPRF ${name}`, async () => prepare(await OprfKey.generate()), {
    usual: 400 * KiB,
    limit: 8 * MiB,
  });

async function batchOf(key) {
  const { client, server } = await connected(key);
  return { server, query: client.query({ inputs: ['one'] }) };
}

const oprfCount = (name, mode, sizes, prepare) => ({
  name: `OPRF ${name}, ${mode}`,
  ...sizes,
  prepare: async (size) => prepare(await OprfKey.generate({ mode }), size),
});

const inSession = (inputsOf) => async (key, size) => {
  const [sides, inputs] = [await connected(key), inputsOf(size)];
  return () => exchange(sides, inputs);
};

export const inputs = [
  ...keyInputs('OPRF key', OprfKey, () => OprfKey.generate()),
  oprfInput('input', (key, bytes) => ask(key, { inputs: [bytes] })),
  oprfInput('context', (key, context) => ask(key, { context })),
  oprfInput('account', (key, bytes) => key.derive(bytes)),
  ...['aes', 'am'].map((mode) =>
    oprfCount(
      'inputs in a query',
      mode,
      { usual: 1, limit: 16 },
      (key, size) => () => ask(key, { inputs: numbered(size) }),
    ),
  ),
  ...Object.entries(MAX_BATCH).map(([mode, limit]) =>
    oprfCount('inputs in a batch', mode, { usual: 2, limit }, inSession(numbered)),
  ),
  oprfCount(
    'MiB in a batch',
    'am',
    { usual: 1, limit: 16 },
    inSession((size) => times(size, () => zeros(MiB))),
  ),
  oprfCount('inputs to evaluateBatch()', 'aes', { usual: 500, limit: 2_000_000 }, (key, size) => {
    const inputs = numbered(size);
    return () => key.evaluateBatch(inputs);
  }),
  oprfMessage('query', async (key) => [
    (await OprfQuery.create({ inputs: ['one'] })).request,
    (bytes) => key.respond(bytes),
  ]),
  oprfMessage('response', async (key) => {
    const query = await OprfQuery.create({ inputs: ['one'] });
    return [key.respond(query.request), (bytes) => query.finalize(bytes)];
  }),
  oprfMessage('opening', async (key) => [(await OprfSession.create()).request, (bytes) => key.accept(bytes)]),
  oprfMessage('acceptance', async (key) => {
    const client = await OprfSession.create();
    return [key.accept(client.request).response, (bytes) => client.connect(bytes)];
  }),
  oprfMessage('batch', async (key) => {
    const { server, query } = await batchOf(key);
    return [query.request, (bytes) => server.respond(bytes)];
  }),
  oprfMessage('response to a batch', async (key) => {
    const { server, query } = await batchOf(key);
    return [server.respond(query.request), (bytes) => query.finalize(bytes)];
  }),
];
