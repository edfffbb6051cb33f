// Each field of the six messages, altered or cut.
import { OprfQuery, OprfSession } from 'pqveil/oprf';
import { describe, expect, test } from 'vitest';
import { flipped, refusal, withByte } from '../support/checks.js';
import { connected, keysByMode, MODES, QUERY_MODES } from './support/oprf.js';

// After its header, a request has a name, a number and a count. A response has its request's digest and a nonce.
const [VERSION, KIND, MODE, NAME, NUMBER, COUNT, REQUEST_BODY] = [0, 1, 2, 3, 35, 39, 43];
const [DIGEST, NONCE, RESPONSE_BODY] = [3, 35, 67];
const CIPHERTEXT_BYTES = 1088;
const BASE_RESPONSE_BYTES = 256 * CIPHERTEXT_BYTES;
const TREES_BYTES = 5152;
/** An extension ends with a hash of its choices and a digest. */
const [CHOICES_HASH, CHECK_DIGEST] = [-50, -32];

const keys = await keysByMode();
const inputs = ['a'];
const altered = (bytes, index) => flipped(bytes, 8 * (index < 0 ? bytes.length + index : index));

async function expectFramingChecked(take, bytes, mode) {
  for (const length of [0, 1, 2, NAME, NUMBER, COUNT, REQUEST_BODY, RESPONSE_BODY, bytes.length - 1]) {
    await refusal(() => take(bytes.subarray(0, length)), 'truncated');
  }
  await refusal(() => take(Buffer.concat([bytes, Buffer.alloc(1)])), 'malformed', /trailing/);
  await refusal(() => take(withByte(bytes, VERSION, 2)), 'unsupported-version');
  await refusal(() => take(withByte(bytes, KIND, keys[mode].toBytes()[KIND])), 'wrong-kind');
  for (const other of MODES.filter((name) => name !== mode)) {
    await refusal(
      () => take(withByte(bytes, MODE, keys[other].toBytes()[MODE])),
      'wrong-scheme',
      new RegExp(other),
    );
  }
  await refusal(() => take(withByte(bytes, MODE, 255)), 'unknown-scheme');
}

/** A coefficient of 4095, which is past ML-KEM's modulus. */
const unreduced = (request) => request.slice().fill(255, REQUEST_BODY, REQUEST_BODY + 2);

describe.each(QUERY_MODES)('under %s', async (mode) => {
  const key = keys[mode];
  const query = await OprfQuery.create({ mode, inputs });
  const { request } = query;
  const response = key.respond(request);

  test('a query', async () => {
    await expectFramingChecked((bytes) => key.respond(bytes), request, mode);
    await refusal(() => key.respond(altered(request, NUMBER)), 'malformed');
    await refusal(() => key.respond(unreduced(request)), 'malformed');
    for (const [count, code] of [
      [0, 'malformed'],
      [2, 'truncated'],
      [17, 'too-large'],
    ]) {
      await refusal(() => key.respond(withByte(request, COUNT, count)), code);
    }
    // Any nonce and any ρ are well formed, so only the client can tell.
    for (const index of [NAME, -1]) {
      await refusal(() => query.finalize(key.respond(altered(request, index))), 'invalid-response');
    }
  });

  test("a response's framing", async () => {
    await expectFramingChecked((bytes) => query.finalize(bytes), response, mode);
    await refusal(() => query.finalize(altered(response, DIGEST)), 'invalid-response');
    expect(query.finalize(response)).toEqual(key.evaluateBatch(inputs));
  });

  // An error for only the chosen ciphertext, or a right output for the other, would show the choice.
  test.each([
    ['nonce', NONCE],
    ['first ciphertext', RESPONSE_BODY],
    ['second ciphertext', RESPONSE_BODY + CIPHERTEXT_BYTES],
  ])("a response's %s spoils the output without an error", async (_, index) => {
    const fresh = await OprfQuery.create({ mode, inputs });
    expect(fresh.finalize(altered(key.respond(fresh.request), index))).not.toEqual(key.evaluateBatch(inputs));
  });
});

describe.each(MODES)('under %s', (mode) => {
  const key = keys[mode];

  test('an opening, and the framing of its acceptance', async () => {
    const client = await OprfSession.create({ mode });
    const { request } = client;
    await expectFramingChecked((bytes) => key.accept(bytes), request, mode);
    for (const bytes of [altered(request, NUMBER), altered(request, COUNT), unreduced(request)]) {
      await refusal(() => key.accept(bytes), 'malformed');
    }
    await refusal(() => client.connect(key.accept(altered(request, NAME)).response), 'invalid-response');

    const { response } = key.accept(request);
    await expectFramingChecked((bytes) => client.connect(bytes), response, mode);
    await refusal(() => client.connect(altered(response, DIGEST)), 'invalid-response');
    for (const byte of [0, 255]) {
      const limit = response.slice().fill(byte, RESPONSE_BODY, RESPONSE_BODY + 4);
      await refusal(() => client.connect(limit), 'malformed');
    }
    client.connect(response);
    expect(client.isOpen).toBe(true);
  });

  test('the framing of a batch and of its response', async () => {
    const { client, server } = await connected(key);
    const query = client.query({ inputs });
    const { request } = query;
    await expectFramingChecked((bytes) => server.respond(bytes), request, mode);
    await refusal(() => server.respond(altered(request, NAME)), 'wrong-session');
    // Only the first batch has room for trees.
    await refusal(() => server.respond(altered(request, NUMBER)), 'malformed');
    await refusal(() => server.respond(withByte(request, COUNT, 2)), 'truncated');
    await refusal(() => server.respond(withByte(request, COUNT + 3, 255)), 'too-large');

    const response = server.respond(request);
    await expectFramingChecked((bytes) => query.finalize(bytes), response, mode);
    await refusal(() => query.finalize(altered(response, DIGEST)), 'invalid-response');
    // Under aes every byte is valid. The others end in trits, five to a byte.
    if (mode !== 'aes')
      await refusal(() => query.finalize(withByte(response, response.length - 1, 243)), 'malformed');
    // Under am they also begin with trits, which correct a label.
    if (mode === 'am')
      await refusal(() => query.finalize(withByte(response, RESPONSE_BODY, 243)), 'malformed');
    expect(query.finalize(response)).toEqual(key.evaluateBatch(inputs));

    const next = client.query({ inputs });
    const blanked = server.respond(next.request).fill(0, RESPONSE_BODY);
    expect(next.finalize(blanked)).not.toEqual(key.evaluateBatch(inputs));
  });
});

// The modes share their transfers, so one stands for all.
describe('a failed check ends the session', () => {
  const key = keys.am;
  const trees = RESPONSE_BODY + 4 + BASE_RESPONSE_BYTES;
  const extension = (start) => [
    ["trees' digest", start + TREES_BYTES - 1],
    // The other side reads only one of these two, so an error for just that one would show which.
    ['first left sum', start],
    ['first right sum', start + 16],
    ['sum of tags', start + 128],
    ['corrections', start + TREES_BYTES],
    ['hash of choices', CHOICES_HASH],
    ["check's digest", CHECK_DIGEST],
  ];

  test.each([['nonce', NONCE], ['ciphertexts', RESPONSE_BODY + 4], ...extension(trees)])(
    "for an acceptance's %s",
    async (_, index) => {
      const client = await OprfSession.create({ mode: 'am' });
      const { response } = key.accept(client.request);
      await refusal(() => client.connect(altered(response, index)), 'inconsistent-peer');
      await refusal(() => client.connect(response), 'session-ended');
    },
  );

  test.each(extension(REQUEST_BODY))("for a batch's %s", async (_, index) => {
    const { client, server } = await connected(key);
    const { request } = client.query({ inputs });
    await refusal(() => server.respond(altered(request, index)), 'inconsistent-peer');
    expect(server.isOpen).toBe(false);
    await refusal(() => server.respond(request), 'session-ended');
  });
});

test('a key of am-trusted-client answers no query, even one that names its mode', async () => {
  const key = keys['am-trusted-client'];
  const { request } = await OprfQuery.create({ mode: 'am', inputs });
  await refusal(() => key.respond(withByte(request, MODE, key.toBytes()[MODE])), 'wrong-scheme', /session/i);
});

test('no message passes for another', async () => {
  const key = keys.am;
  const { client, server } = await connected(key);
  const [query, batch] = [await OprfQuery.create({ mode: 'am', inputs: [] }), client.query({ inputs })];
  const waiting = await OprfSession.create({ mode: 'am' });
  const takers = new Map([
    [query.request, (bytes) => key.respond(bytes)],
    [key.respond(query.request), (bytes) => query.finalize(bytes)],
    [client.request, (bytes) => key.accept(bytes)],
    [server.response, (bytes) => waiting.connect(bytes)],
    [batch.request, (bytes) => server.respond(bytes)],
    [server.respond(batch.request), (bytes) => batch.finalize(bytes)],
  ]);
  for (const [own, take] of takers) {
    for (const bytes of takers.keys()) if (bytes !== own) await refusal(() => take(bytes), 'wrong-kind');
  }
});
