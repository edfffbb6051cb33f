import { createOprfHandler, OprfKey, OprfQuery, OprfSession } from 'pqveil/oprf';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { flipped, refusal, withByte } from '../support/checks.js';
import { numbered } from './support/oprf.js';

const mode = 'am';
const key = await OprfKey.generate({ mode });
const { request: query } = await OprfQuery.create({ mode, inputs: ['a', 'b'] });
const { request: emptyQuery } = await OprfQuery.create({ mode, inputs: [] });
const { request: opening } = await OprfSession.create({ mode });

const requestOf = (body, init) =>
  new Request('http://localhost/', { method: 'POST', body, duplex: 'half', ...init });
const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());

function serve(options) {
  const handler = createOprfHandler({ key, allow: () => true, ...options });
  const post = (body, init) => handler(requestOf(body, init));
  /** The status, and a refusal's code. */
  async function outcome(body, init) {
    const response = await post(body, init);
    return response.ok ? response.status : `${response.status} ${(await response.json()).code}`;
  }
  async function open(init) {
    const client = await OprfSession.create({ mode });
    client.connect(await bytesOf(await post(client.request, init)));
    return client;
  }
  return { handler, post, outcome, open };
}

const batchOf = (client, count = 1) => client.query({ inputs: numbered(count) }).request;

afterEach(() => vi.restoreAllMocks());

test('answers are binary and never cached, and other methods get 405', async () => {
  const { post } = serve();
  expect(Object.fromEntries((await post(emptyQuery)).headers)).toEqual({
    'cache-control': 'no-store',
    'content-type': 'application/octet-stream',
  });
  const refused = await post(null, { method: 'GET' });
  expect([refused.status, refused.headers.get('allow')]).toEqual([405, 'POST, DELETE']);
});

test('bad input gets a 4xx, and never reaches the rate limit', async () => {
  const allow = vi.fn(() => true);
  const { post, outcome } = serve({ allow });
  const broken = new ReadableStream({ pull: (controller) => controller.error(new Error('reset')) });
  for (const [body, expected] of [
    [null, '400 truncated'],
    [query.subarray(0, -1), '400 truncated'],
    [broken, '400 read-failed'],
    [withByte(query, 0, 2), '400 unsupported-version'],
    [withByte(query, 39, 17), '413 too-large'],
    [(await OprfQuery.create({ inputs: [] })).request, '400 wrong-scheme'],
    [key.respond(emptyQuery), '400 wrong-kind'],
  ]) {
    expect(await outcome(body)).toBe(expected);
  }
  const bodies = ['{"inputs":[]}', '<!doctype html>', key.toText()];
  for (const index of [0, 1, 2, 35, 39, 42]) {
    for (let byte = 0; byte < 256; byte += index < 3 ? 1 : 51) {
      // Cut short, so that no change makes it valid.
      bodies.push(withByte(query.subarray(0, 50), index, byte));
    }
  }
  for (const body of bodies) expect([400, 413]).toContain((await post(body)).status);
  expect(allow).not.toHaveBeenCalled();
});

test("the server's own faults are thrown, for its framework to log", async () => {
  const fault = new Error('the database is gone');
  const fail = () => Promise.reject(fault);
  await expect(serve({ key: fail }).post(emptyQuery)).rejects.toBe(fault);
  await expect(serve({ allow: fail }).post(emptyQuery)).rejects.toBe(fault);
  await refusal(() => serve({ key: () => key.toText() }).post(emptyQuery), 'invalid-argument', /key\(\)/);
  const used = requestOf(emptyQuery);
  await used.arrayBuffer();
  await refusal(() => serve().handler(used), 'invalid-argument', /read already/);
});

test('there is no handler without a rate limit', () =>
  refusal(() => createOprfHandler({ key }), 'invalid-argument', /^allow must be a function/));

test('a key that clients can take is served only with trustClients', async () => {
  const open = await OprfKey.generate({ mode: 'am-trusted-client' });
  const { request } = await OprfSession.create({ mode: open.mode });
  await refusal(() => serve({ key: open }), 'invalid-argument', /trustClients: true/);
  const chosen = () => open.derive('alice');
  await refusal(() => serve({ key: chosen }).post(request), 'invalid-argument', /trustClients: true/);
  for (const key of [open, chosen])
    expect(await serve({ key, trustClients: true }).outcome(request)).toBe(200);
});

describe('the limit on a body', () => {
  test.each([
    ['a content-length', { headers: { 'content-length': '1001' } }, 0],
    ['no content-length', {}, 11],
    ['a false content-length', { headers: { 'content-length': '5' } }, 11],
    ['DELETE', { method: 'DELETE' }, 1],
  ])('stops an endless one with %s', async (_, init, reads) => {
    const pull = vi.fn((controller) => controller.enqueue(new Uint8Array(100)));
    const endless = new ReadableStream({ pull }, { highWaterMark: 0 });
    expect(await serve({ maxBodyBytes: 1000 }).outcome(endless, init)).toBe('413 too-large');
    expect(pull).toHaveBeenCalledTimes(reads);
  });

  test('is exact, for one that comes a byte at a time', async () => {
    const trickle = () => ReadableStream.from(Array.from(emptyQuery, (byte) => Uint8Array.of(byte)));
    expect(await serve({ maxBodyBytes: emptyQuery.length }).outcome(trickle())).toBe(200);
    expect(await serve({ maxBodyBytes: emptyQuery.length - 1 }).outcome(trickle())).toBe('413 too-large');
  });

  test.each([1, 2, 512])('fits the longest batch of a trusted client, with maxBatch %i', async (maxBatch) => {
    const key = await OprfKey.generate({ mode: 'am-trusted-client' });
    const { post, outcome } = serve({ key, trustClients: true, maxBatch });
    const client = await OprfSession.create({ mode: key.mode });
    client.connect(await bytesOf(await post(client.request)));
    expect(await outcome(batchOf(client, maxBatch))).toBe(200);
  });

  test('by default fits the largest query', async () => {
    const offers = query.subarray(43);
    const largest = Buffer.concat([withByte(query.subarray(0, 43), 39, 16), ...Array(8).fill(offers)]);
    expect(await serve({ allow: () => false }).outcome(largest)).toBe('429 rate-limited');
  });
});

test('maxBatch holds for queries, and sessions are told of it', async () => {
  const { outcome, open } = serve({ maxBatch: 1 });
  expect(await outcome(query)).toBe('413 too-large');
  expect((await open()).maxBatch).toBe(1);
});

describe('live sessions', () => {
  test('are limited, and DELETE or a failed check frees a place', async () => {
    const { outcome, open } = serve({ maxSessions: 1 });
    const first = await open();
    expect([await outcome(opening), await outcome(emptyQuery)]).toEqual(['503 busy', 200]);
    expect(await outcome('unknown', { method: 'DELETE' })).toBe(204);
    const batch = batchOf(first);
    expect([await outcome(batch), await outcome(batch)]).toEqual([200, '409 out-of-order']);
    expect(await outcome(first.id, { method: 'DELETE' })).toBe(204);
    expect(await outcome(batchOf(first))).toBe('410 session-ended');

    const next = batchOf(await open());
    expect(await outcome(flipped(next, 8 * next.length - 1))).toBe('400 inconsistent-peer');
    expect([await outcome(next), await outcome(opening)]).toEqual(['410 session-ended', 200]);
    expect(await serve({ maxSessions: 0 }).outcome(opening)).toBe('413 too-large');
  });

  test('stay within the limit when openings race', async () => {
    const { outcome } = serve({
      maxSessions: 1,
      allow: () => new Promise((resolve) => setImmediate(resolve, true)),
    });
    expect((await Promise.all([outcome(opening), outcome(opening)])).sort()).toEqual([200, '503 busy']);
  });

  test('end in a snapshot, which only the wall clock shows', async () => {
    const { outcome, open } = serve();
    const batch = batchOf(await open());
    vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
    expect(await outcome(batch)).toBe('410 session-ended');
  });

  test('expire when idle, and not while in use', async () => {
    vi.spyOn(Date, 'now').mockReturnValue(0);
    const now = vi.spyOn(performance, 'now').mockReturnValue(0);
    const { outcome, open } = serve({ maxSessions: 2, sessionIdleMs: 1000 });
    const [busy, idle] = [await open(), await open()];
    now.mockReturnValue(999);
    expect([await outcome(batchOf(busy)), await outcome(opening)]).toEqual([200, '503 busy']);
    // A refused batch is not use.
    const [first, second] = [batchOf(idle), batchOf(idle)];
    expect(await outcome(second)).toBe('409 out-of-order');
    now.mockReturnValue(1000);
    expect([await outcome(opening), await outcome(batchOf(busy))]).toEqual([200, 200]);
    expect(await outcome(first)).toBe('410 session-ended');
  });
});

describe('the rate limit', () => {
  test('sees each request with its count, and a refused batch can be sent again', async () => {
    const allow = vi.fn(() => true);
    const { outcome, open } = serve({ allow });
    await outcome(query);
    const batch = batchOf(await open(), 3);
    allow.mockReturnValueOnce(false);
    expect([await outcome(batch), await outcome(batch)]).toEqual(['429 rate-limited', 200]);
    // A replay is not charged.
    expect(await outcome(batch)).toBe('409 out-of-order');
    const attempt = (kind, count) => [
      { request: expect.any(Request), kind, count, cost: count || 1, keyId: key.keyId },
    ];
    expect(allow.mock.calls).toEqual([
      attempt('query', 2),
      attempt('open', 0),
      attempt('batch', 3),
      attempt('batch', 3),
    ]);
  });

  test.each([
    [false, null],
    [undefined, null],
    [1, null],
    [{ retryAfter: 1.2 }, '2'],
    [{ retryAfter: -3 }, '0'],
    [{ retryAfter: Number.NaN }, null],
  ])('refuses on %o', async (allowance, header) => {
    const response = await serve({ allow: async () => allowance }).post(emptyQuery);
    expect([response.status, response.headers.get('retry-after')]).toEqual([429, header]);
  });

  test('cannot be dodged by moving a session to another account', async () => {
    const as = (account) => ({ headers: { account } });
    const allow = vi.fn(() => true);
    const { post, outcome, open } = serve({
      allow,
      key: ({ headers }) => (headers.has('account') ? key.derive(headers.get('account')) : undefined),
    });
    const batch = (await open(as('alice'))).query({ inputs: ['a'] });
    expect(await outcome(batch.request, as('bob'))).toBe('410 session-ended');
    expect(await outcome(batch.request)).toBe('403 forbidden');
    expect(allow).toHaveBeenCalledTimes(1);
    const response = await bytesOf(await post(batch.request, as('alice')));
    expect(batch.finalize(response)).toEqual([key.derive('alice').evaluate('a')]);
  });
});
