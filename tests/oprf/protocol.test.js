import { runInNewContext } from 'node:vm';
import { OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { describe, expect, test } from 'vitest';
import { hex, refusal, withStuckRandomness } from '../support/checks.js';
import { connected, exchange, keysByMode, MAX_BATCH, MODES, numbered, QUERY_MODES } from './support/oprf.js';

const keys = await keysByMode();
const context = 'context';
const awkward = ['b', '', 'é', 'b', new Uint8Array(1), new Uint8Array(1000).fill(255)];
const distinct = (values) => new Set(values.map(hex)).size;
const oneByOne = (key, inputs, options) => inputs.map((input) => key.evaluate(input, options));

/** How many 16-byte blocks two messages have in common, at the same place. */
function sharedBlocks(a, b) {
  let count = 0;
  for (let at = 0; at + 16 <= a.length; at += 16) {
    if (Buffer.compare(a.subarray(at, at + 16), b.subarray(at, at + 16)) === 0) count++;
  }
  return count;
}

test('the default mode is aes', async () => {
  const [key, session] = [await OprfKey.generate(), await OprfSession.create()];
  expect([key.mode, session.mode]).toEqual(['aes', 'aes']);
  const query = await OprfQuery.create({ inputs: [] });
  expect(query.finalize(key.respond(query.request))).toEqual([]);
});

describe.each(QUERY_MODES)('a query under %s', (mode) => {
  const key = keys[mode];

  test('gives the outputs of the key in order, for empty and repeated inputs too', async () => {
    const inputs = awkward.slice(0, 4);
    const query = await OprfQuery.create({ mode, inputs, context });
    expect(query.finalize(key.respond(query.request))).toEqual(oneByOne(key, inputs, { context }));
  });

  test('is within its size, and shares nothing with another for the same input', async () => {
    const create = () => OprfQuery.create({ mode, inputs: ['a'] });
    const [query, other] = [await create(), await create()];
    const [response, again] = [key.respond(query.request), key.respond(query.request)];
    expect(query.request.length + response.length).toBeLessThanOrEqual({ aes: 760_000, am: 630_000 }[mode]);
    expect(sharedBlocks(query.request, other.request)).toBe(0);
    // These are the header and the request's digest.
    expect(sharedBlocks(response, again)).toBe(2);
    await refusal(() => other.finalize(response), 'invalid-response', /another request/);
    expect(query.finalize(again)).toEqual([key.evaluate('a')]);
    await refusal(() => query.finalize(again), 'already-finalized');
  });
});

test('under stuck randomness, queries for two inputs and their responses still share nothing', async () => {
  await withStuckRandomness(async () => {
    const create = async (input) => (await OprfQuery.create({ inputs: [input] })).request;
    const requests = [await create('a'), await create('b')];
    expect(sharedBlocks(...requests)).toBe(0);
    expect(sharedBlocks(...requests.map((request) => keys.aes.respond(request)))).toBe(0);
  });
});

describe.each(MODES)('%s', async (mode) => {
  const key = keys[mode];
  const session = await connected(key);
  const { client, server } = session;

  test('a session gives the outputs of the key in order, in batches of any size', () => {
    expect([client.id, client.maxBatch, client.isOpen, server.isOpen]).toEqual([
      server.id,
      MAX_BATCH[mode],
      true,
      true,
    ]);
    for (const inputs of [[], awkward, [], ['one']]) {
      expect(exchange(session, inputs, context)).toEqual(oneByOne(key, inputs, { context }));
    }
  });

  test('a full batch is within its size', () => {
    const inputs = numbered(client.maxBatch);
    const query = client.query({ inputs });
    const response = server.respond(query.request);
    const target = { aes: 170_000, am: 37_000, 'am-trusted-client': 1300 }[mode];
    expect((query.request.length + response.length) / inputs.length).toBeLessThanOrEqual(target);
    expect(query.finalize(response).map(hex)).toEqual(key.evaluateBatch(inputs).map(hex));
  });

  test('two batches of the same inputs share nothing but their framing', () => {
    const requests = [0, 1].map(() => client.query({ inputs: ['a', 'a'] }).request);
    // These are the header and the session's id.
    expect(sharedBlocks(...requests)).toBe(2);
    expect(sharedBlocks(...requests.map((request) => server.respond(request)))).toBe(0);
  });

  test('a replayed or early batch is refused, and changes nothing', async () => {
    const [first, second] = ['a', 'b'].map((input) => client.query({ inputs: [input] }));
    await refusal(() => server.respond(second.request), 'out-of-order');
    const response = server.respond(first.request);
    await refusal(() => server.respond(first.request), 'out-of-order');
    await refusal(() => second.finalize(response), 'invalid-response');
    expect(second.finalize(server.respond(second.request))).toEqual([key.evaluate('b')]);
    expect(first.finalize(response)).toEqual([key.evaluate('a')]);
  });

  test("a replayed opening is another session, which refuses the first one's batches", async () => {
    const twin = key.accept(client.request);
    expect(twin.id).not.toBe(server.id);
    // These are the header and the request's digest.
    expect(sharedBlocks(twin.response, server.response)).toBe(2);
    await refusal(() => client.connect(twin.response), 'out-of-order', /already/);
    const query = client.query({ inputs: ['a'] });
    await refusal(() => twin.respond(query.request), 'wrong-session');
    expect(query.finalize(server.respond(query.request))).toEqual([key.evaluate('a')]);

    const other = await OprfSession.create({ mode });
    expect(sharedBlocks(other.request, client.request)).toBe(0);
    await refusal(() => other.connect(server.response), 'invalid-response');
  });

  test('evaluateBatch equals evaluate across its blocks and pieces', () => {
    const inputs = numbered(1030);
    const outputs = key.evaluateBatch(inputs, { context });
    expect([distinct(outputs), outputs[0].length, key.evaluateBatch([])]).toEqual([1030, 32, []]);
    for (const index of [0, 63, 64, 127, 128, 1023, 1024, 1029]) {
      expect(outputs[index]).toEqual(key.evaluate(inputs[index], { context }));
    }
  });

  test('contexts, keys and accounts all separate outputs', async () => {
    const alice = key.derive('alice');
    const others = [
      alice,
      key.derive('bob'),
      key.derive(''),
      alice.derive('alice'),
      await OprfKey.generate({ mode }),
    ];
    const outputs = [
      ...[key, ...others].map((each) => each.evaluate('ab')),
      ...[
        ['b', 'a'],
        ['', 'ab'],
        ['ab', 'alice'],
        ['ab', '\0'],
      ].map(([input, context]) => key.evaluate(input, { context })),
    ];
    expect(distinct(outputs)).toBe(outputs.length);
    expect(new Set([key, ...others].map(({ keyId }) => keyId)).size).toBe(6);
    expect([alice.mode, alice.toBytes()]).toEqual([mode, key.derive(Buffer.from('alice')).toBytes()]);
    expect(key.evaluate('ab', { context: '' })).toEqual(outputs[0]);
  });
});

test('views, pooled Buffers and foreign bytes work, and are neither changed nor kept', async () => {
  const key = keys.am;
  const inside = (bytes) => Buffer.concat([Buffer.alloc(3, 9), bytes, Buffer.alloc(5, 9)]).subarray(3, -5);
  const inputs = [Buffer.from('a'), inside(Buffer.from('b')), runInNewContext('Uint8Array.of(99)')];
  const expected = oneByOne(key, ['a', 'b', 'c'], { context });
  const pooledContext = Buffer.from(context);
  const stored = inside(key.toBytes());
  const loading = OprfKey.fromBytes(stored);
  stored.fill(0);
  expect((await loading).evaluateBatch(inputs, { context: pooledContext })).toEqual(expected);

  const client = await OprfSession.create({ mode: 'am' });
  client.request.fill(0);
  const server = key.accept(inside(client.request));
  server.response.fill(0);
  client.connect(inside(server.response));
  const batch = client.query({ inputs, context: pooledContext });
  const creating = OprfQuery.create({ mode: 'am', inputs: [inputs[0]], context: pooledContext });
  for (const bytes of [...inputs, pooledContext, batch.request]) bytes.fill(0);
  const outputs = batch.finalize(inside(server.respond(inside(batch.request))));
  expect(outputs).toEqual(expected);
  expect(outputs.map(({ buffer }) => buffer.byteLength)).toEqual([32, 32, 32]);
  const query = await creating;
  expect(query.finalize(inside(key.respond(inside(query.request))))).toEqual([expected[0]]);
});
