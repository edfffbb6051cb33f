import { createIssuer, PqveilError, TOKEN_TYPES } from 'pqveil/privacy-pass';
import { describe, expect, test } from 'vitest';
import { refusal, withByte } from '../support/checks.js';
import {
  base64Url,
  DIRECTORY,
  deploy,
  endless,
  ISSUER,
  join,
  mayo,
  outcome,
  typeBytes,
} from './support/deployment.js';

const SINGLE = 'application/private-token-request';
const BATCH = 'application/private-token-generic-batch-request';
const { publicKey } = mayo;
const keyByte = Number.parseInt(publicKey.keyId.slice(-2), 16);
const pending = ['a', 'b', 'c'].map((message) => publicKey.request({ message }));
const [first, second, third] = pending.map(({ request }) => join(typeBytes(mayo), [keyByte], request));
const stray = withByte(second, 2, keyByte ^ 1);

function batch(...requests) {
  const content = join(...requests);
  const { length } = content;
  return join(length < 64 ? [length] : [0x40 | (length >> 8), length & 255], content);
}

function setUp(issuer) {
  const { servers, ...rest } = deploy([{ key: mayo }], { issuer });
  const post = (type, body, headers) =>
    servers.issuer(
      new Request(`${ISSUER}/token-request`, {
        method: 'POST',
        headers: { 'content-type': type, ...headers },
        body,
        duplex: 'half',
      }),
    );
  return { ...rest, issuer: servers.issuer, post };
}

/** Each response in a batch, or null where there is none. */
async function entriesOf(response) {
  const body = new Uint8Array(await response.arrayBuffer());
  const entries = [];
  for (let at = 1 << (body[0] >> 6); at < body.length; ) {
    const entry = body[at] === 0 ? null : body.subarray(at + 3, at + 3 + publicKey.sizes.response);
    if (entry) expect([...body.subarray(at, at + 3)]).toEqual([1, ...typeBytes(mayo)]);
    entries.push(entry);
    at += entry ? 3 + entry.length : 1;
  }
  return entries;
}

test('the directory lists the keys, and may be cached and read by any page', async () => {
  const response = await setUp({ directoryMaxAge: 60 }).issuer(new Request(DIRECTORY));
  expect(Object.fromEntries(response.headers)).toEqual({
    'content-type': 'application/private-token-issuer-directory',
    'cache-control': 'max-age=60',
    'access-control-allow-origin': '*',
  });
  expect(await response.json()).toEqual({
    'issuer-request-uri': '/token-request',
    'token-keys': [{ 'token-type': TOKEN_TYPES['mayo1-fast'], 'token-key': base64Url(publicKey.toBytes()) }],
  });
});

test('a single request gets the bare response', async () => {
  const own = publicKey.request({ message: 'm' });
  const response = await setUp().post(
    `${SINGLE.toUpperCase()}; a=b`,
    join(typeBytes(mayo), [keyByte], own.request),
  );
  expect(response.headers.get('content-type')).toBe('application/private-token-response');
  const token = own.finalize(new Uint8Array(await response.arrayBuffer())).show();
  expect(publicKey.verify({ token, message: 'm' })).toBe(true);
});

test.each([
  [200, [true, true, true], true],
  [206, [true, false, true], true],
  [206, [true, false, true], 2],
  [400, [false, false], true],
])(
  'a batch gets %i when its requests for the key are %j and the hook says %j',
  async (status, isForKey, decision) => {
    const own = isForKey.map(() => publicKey.request({ message: 'm' }));
    const requests = own.map(({ request }, index) =>
      join(typeBytes(mayo), [keyByte ^ !isForKey[index]], request),
    );
    const response = await setUp({ authorize: () => decision }).post(BATCH, batch(...requests));
    expect(response.status).toBe(status);
    expect(response.headers.get('content-type')).toBe('application/private-token-generic-batch-response');
    const entries = await entriesOf(response);
    expect(entries.map((entry, index) => entry !== null && !own[index].finalize(entry).isShown)).toEqual(
      isForKey,
    );
  },
);

test.each([
  ['nothing', SINGLE, new Uint8Array()],
  ['another type', SINGLE, withByte(first, 0, 0)],
  ['another key', SINGLE, stray],
  ['a damaged request', SINGLE, withByte(first, 4, 99)],
  ['another format', SINGLE, withByte(first, 3, 1)],
  ['too little', SINGLE, first.subarray(0, -1)],
  ['too much', SINGLE, join(first, [0])],
  ['an empty batch', BATCH, batch()],
  ['a length that is not minimal', BATCH, join([0x40, first.length], first)],
  ['a length past the body', BATCH, join(Array(8).fill(255), first)],
  ['bytes after the batch', BATCH, join(batch(first), [0])],
  ['an unknown type in a batch', BATCH, batch(first, withByte(second, 0, 0))],
])('%s gets 422, and the hook is not asked', async (_, type, body) => {
  const { post, authorize } = setUp();
  expect((await post(type, body)).status).toBe(422);
  expect(authorize).not.toHaveBeenCalled();
});

test('other paths, methods and media types get 404, 405 and 415', async () => {
  const { issuer, post } = setUp();
  expect((await issuer(new Request(ISSUER))).status).toBe(404);
  expect((await issuer(new Request(`${ISSUER}/token-request`))).status).toBe(405);
  expect((await issuer(new Request(DIRECTORY, { method: 'POST' }))).status).toBe(405);
  expect((await post('text/plain', first)).status).toBe(415);
});

test('too many requests get 413, and a long body is not read whole', async () => {
  const { post } = setUp({ maxBatch: 2 });
  expect((await post(BATCH, batch(first, second, third))).status).toBe(413);
  const [streamed, declared] = [endless(), endless()];
  expect((await post(BATCH, streamed.body)).status).toBe(413);
  expect(streamed.read.bytes).toBeLessThan(8192);
  expect((await post(BATCH, declared.body, { 'content-length': '1000000' })).status).toBe(413);
  expect(declared.read.bytes).toBe(0);
});

test('a body that breaks off gets 400', async () => {
  const body = new ReadableStream({ pull: (controller) => controller.error(new Error('reset')) });
  expect((await setUp().post(SINGLE, body)).status).toBe(400);
});

describe('the hook', () => {
  test('sees the request and the ids of what would be issued', async () => {
    const { post, authorize } = setUp();
    await post(BATCH, batch(first, stray, third), { cookie: 'user=1' });
    const [[{ request, ...attempt }]] = authorize.mock.calls;
    expect(request.headers.get('cookie')).toBe('user=1');
    expect(attempt).toEqual({
      count: 2,
      requestIds: [0, 2].map((at) => publicKey.requestId(pending[at].request)),
    });
  });

  test('can allow only the first so many', async () => {
    const response = await setUp({ authorize: async () => 1.9 }).post(BATCH, batch(first, second, third));
    expect([response.status, (await entriesOf(response)).map(Boolean)]).toEqual([206, [true, false, false]]);
  });

  test.each([false, 0, -1, 0.5, Number.NaN, undefined, '1', {}])('refuses with %j', async (decision) => {
    const { post } = setUp({ authorize: async () => decision });
    expect(await outcome(await post(SINGLE, first))).toEqual([403, 'forbidden']);
  });

  test('can ask for a pause, and its own failure is thrown', async () => {
    const failing = (error) => setUp({ authorize: () => Promise.reject(error) }).post(SINGLE, first);
    const response = await failing(new PqveilError('rate-limited', 'Later.', { retryAfter: 7 }));
    expect([response.status, response.headers.get('retry-after')]).toEqual([429, '7']);
    await expect(failing(new Error('down'))).rejects.toThrow('down');
  });
});

test('a faulty schedule is not blamed on the client', async () => {
  const { post, state } = setUp();
  state.keys = Array(5).fill({ key: mayo });
  await refusal(() => post(SINGLE, first), 'too-many-keys', /Retire/);
});

test('mistaken options are refused at once', async () => {
  const create = (options) => () =>
    createIssuer({ keys: [{ key: mayo }], authorize: () => true, ...options });
  await refusal(create({ authorize: undefined }), 'invalid-argument');
  await refusal(create({ authorise: true }), 'unknown-option');
  await refusal(create({ keys: [{ key: publicKey }] }), 'invalid-argument');
  await refusal(create({ keys: [{ key: mayo }, { key: mayo }] }), 'invalid-argument', /same byte/);
  for (const requestPath of ['token', '//other.example', '/\\other.example', '/a/../b', '/a?b', '/é'])
    await refusal(create({ requestPath }), 'invalid-argument');
});
