// The verifiable mode as an application uses it: keys, whole sessions, and calls in the wrong order.

import { createHash } from 'node:crypto';
import { OprfKey, OprfPublicKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { describe, expect, test } from 'vitest';
import { hex, refusal } from '../support/checks.js';
import { connectedGold, goldBatch, prepare } from './support/gold.js';
import { connected, numbered } from './support/oprf.js';

const key = await OprfKey.generate({ mode: 'gold' });
const { publicKey } = key;
const aesKey = await OprfKey.generate();
const context = 'context';
const lastByteFlipped = (bytes) => bytes.with(-1, bytes.at(-1) ^ 1);

describe('a public key', () => {
  test('survives bytes, text and JSON, and has the id of its secret key', async () => {
    const bytes = publicKey.toBytes();
    expect([bytes.length, ...bytes.subarray(0, 3)]).toEqual([35, 1, 29, 67]);
    expect(publicKey.toText()).toMatch(/^pqveil:oprf-public-key:gold:/);
    const keyId = createHash('sha256').update(bytes).digest('hex');
    const copies = [
      await OprfPublicKey.fromBytes(bytes),
      await OprfPublicKey.fromText(JSON.parse(JSON.stringify(publicKey))),
      (await OprfKey.fromText(key.toText())).publicKey,
    ];
    for (const copy of [key, ...copies]) expect([copy.mode, copy.keyId]).toEqual(['gold', keyId]);
  });

  test('is not confused with anything else', async () => {
    const bytes = publicKey.toBytes();
    await refusal(() => OprfPublicKey.fromText(key.toText()), 'wrong-kind', /Keep it private/);
    await refusal(() => OprfKey.fromBytes(bytes), 'wrong-kind', /public OPRF key/);
    await refusal(() => OprfPublicKey.fromBytes(bytes.subarray(0, -1)), 'truncated');
    await refusal(() => OprfPublicKey.fromBytes(Uint8Array.of(...bytes, 0)), 'malformed', /trailing/);
    await refusal(() => OprfPublicKey.fromBytes(bytes.with(2, 64)), 'wrong-scheme');
    await refusal(() => aesKey.publicKey, 'wrong-scheme', /Use mode gold/);
  });

  test('selects the mode, which never runs without one', async () => {
    await refusal(() => OprfSession.create({ mode: 'gold' }), 'invalid-argument', /Pass publicKey/);
    await refusal(() => OprfSession.create({ mode: 'aes', publicKey }), 'invalid-argument', /Leave mode out/);
    for (const other of [null, key, publicKey.toText(), publicKey.toBytes()])
      await refusal(() => OprfSession.create({ publicKey: other }), 'invalid-argument', /an OprfPublicKey/);
    await refusal(() => OprfQuery.create({ mode: 'gold', inputs: ['a'] }), 'wrong-scheme', /Use a session/);
  });

  test("of a derived key is its own, and opens only that key's sessions", async () => {
    const account = key.derive('account');
    expect(account.publicKey.keyId).toBe(key.derive('account').keyId);
    const { request } = await OprfSession.create({ mode: 'gold', publicKey: account.publicKey });
    for (const other of [key, key.derive('other')]) await refusal(() => other.accept(request), 'wrong-key');
    await refusal(() => aesKey.accept(request), 'wrong-scheme');
    const { outputs } = goldBatch(await connectedGold(account), ['a']);
    expect(outputs).toEqual([account.evaluate('a')]);
    expect(hex(outputs[0])).not.toBe(hex(key.evaluate('a')));
  });
});

const sharedPair = await connectedGold(key);

describe('a session', () => {
  const pair = sharedPair;
  const { client, server } = pair;

  test('gives the outputs of the key, batch after batch, in messages of the stated lengths', () => {
    expect([client.mode, client.publicKey, client.maxBatch]).toEqual(['gold', publicKey, 256]);
    for (const [index, inputs] of [
      ['a'],
      [],
      ['b', '', 'é', 'b', new Uint8Array(1000)],
      numbered(256),
    ].entries()) {
      const [{ outputs, messages }, n] = [goldBatch(pair, inputs, context), inputs.length];
      expect(outputs).toEqual(key.evaluateBatch(inputs, { context }));
      expect(messages.map(({ length }) => length)).toEqual([
        28_493 + 4_128 * n + (index === 0 ? 5_152 : 0),
        98_051 + 13_056 * n,
        139,
        3_877,
        43 + 48 * n,
        163 + 48 * n,
      ]);
    }
  });

  test('refuses every call that is out of order, and goes on', async () => {
    const query = () => client.query({ inputs: ['a'] });
    const start = () => client.prepare({ count: 1 });
    await refusal(query, 'out-of-order', /No batch is prepared/);
    await refusal(() => client.advance(server.response), 'out-of-order', /No response is awaited/);

    let [request, response] = [start(), undefined];
    while (request) {
      await refusal(query, 'out-of-order', /No batch is prepared/);
      await refusal(start, 'out-of-order', /being prepared already/);
      if (response) await refusal(() => client.advance(response), 'invalid-response');
      response = server.respond(request);
      await refusal(() => client.advance(response.subarray(0, -1)), 'truncated');
      request = client.advance(response);
    }
    await refusal(start, 'out-of-order', /being prepared already/);
    await refusal(() => client.advance(response), 'out-of-order', /No response is awaited/);
    for (const inputs of [[], ['a', 'b']])
      await refusal(() => client.query({ inputs }), 'invalid-argument', /prepared for 1 input/);

    const batch = query();
    await refusal(query, 'out-of-order', /No batch is prepared/);
    await refusal(start, 'out-of-order', /not finalized/);
    await refusal(() => batch.finalize(response), 'invalid-response');
    const answer = server.respond(batch.request);
    await refusal(() => server.respond(batch.request), 'out-of-order');
    expect(batch.finalize(answer)).toEqual([key.evaluate('a')]);
    await refusal(() => batch.finalize(answer), 'already-finalized');
    batch.dispose();
    expect(goldBatch(pair, ['a']).outputs).toEqual([key.evaluate('a')]);
  });

  test("reports the server's state, which is large only while a batch is prepared", () => {
    const [idle, count] = [server.stateBytes, 4];
    const second = server.respond(client.prepare({ count }));
    expect(server.stateBytes - idle).toBe(15_551 + 3_264 * count);
    client.advance(server.respond(client.advance(second)));
    expect(server.stateBytes - idle).toBe(128 + 192 * count);
    const batch = client.query({ inputs: numbered(count) });
    batch.finalize(server.respond(batch.request));
    expect([idle, server.stateBytes]).toEqual([24_997, 24_997]);
  });

  test('ends when a batch is given up before its last check', async () => {
    prepare(pair, 1);
    client.query({ inputs: ['a'] }).dispose();
    expect(client.isOpen).toBe(false);
    await refusal(() => client.prepare({ count: 1 }), 'session-ended');
    server.dispose();
    expect(server.stateBytes).toBe(0);
  });
});

test('prepare() checks its count, its mode and the connection', async () => {
  const { client } = await connectedGold(key, { maxBatch: 2 });
  for (const count of [3, 2 ** 32]) await refusal(() => client.prepare({ count }), 'too-large', /limit of 2/);
  for (const count of [-1, 0.5, '1', undefined])
    await refusal(() => client.prepare({ count }), 'invalid-argument');
  await refusal(() => client.prepare({ count: 1, inputs: [] }), 'unknown-option');
  const [unconnected, { client: aes }] = [await OprfSession.create({ publicKey }), await connected(aesKey)];
  await refusal(() => unconnected.prepare({ count: 1 }), 'out-of-order', /not connected/);
  await refusal(() => aes.prepare({ count: 1 }), 'wrong-scheme', /query\(\) at once/);
});

test('a failed last proof ends the batch and its session, and the right answer is then too late', async () => {
  const pair = await connectedGold(key);
  prepare(pair, 1);
  const batch = pair.client.query({ inputs: ['a'] });
  const answer = pair.server.respond(batch.request);
  await refusal(() => batch.finalize(lastByteFlipped(answer)), 'inconsistent-peer');
  expect(pair.client.isOpen).toBe(false);
  await refusal(() => batch.finalize(answer), 'session-ended');
  await refusal(() => pair.client.prepare({ count: 1 }), 'session-ended');
});

test("a failed check ends the server's session, and the right request is then too late", async () => {
  const { client, server } = await connectedGold(key);
  const request = client.prepare({ count: 0 });
  await refusal(() => server.respond(lastByteFlipped(request)), 'inconsistent-peer');
  expect([server.isOpen, server.stateBytes]).toEqual([false, 0]);
  await refusal(() => server.respond(request), 'session-ended');
});
