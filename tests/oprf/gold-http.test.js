import { createOprfHandler, fetchOprf, OprfKey, OprfSession } from 'pqveil/oprf';
import { describe, expect, test, vi } from 'vitest';
import { flipped, refusal } from '../support/checks.js';
import { connectedGold, prepare } from './support/gold.js';
import { numbered } from './support/oprf.js';

const key = await OprfKey.generate({ mode: 'gold' });
const { publicKey } = key;
const url = 'http://localhost/oprf';

const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());
const outcomeOf = async (response) =>
  response.ok ? 200 : `${response.status} ${(await response.json()).code}`;

/** `mishaps` maps a POST's number, from 0, to what happens to it in place of `deliver()`. */
function site(options, mishaps = {}) {
  const [charges, posts, closed] = [[], [], []];
  const allow = async ({ kind, cost }) => charges.push(`${kind} ${cost}`) > 0;
  let handler;
  function restart(changes) {
    handler = createOprfHandler({ key, allow, ...options, ...changes });
  }
  restart();
  const post = (body) => handler(new Request(url, { method: 'POST', body }));
  async function fetch(target, init) {
    const deliver = () => handler(new Request(target, init));
    if (init.method === 'DELETE') return closed.push(init.body) && deliver();
    return mishaps[posts.push(init.body) - 1]?.(deliver, restart) ?? deliver();
  }
  async function open() {
    const client = await OprfSession.create({ publicKey });
    client.connect(await bytesOf(await post(client.request)));
    return client;
  }
  const ask = (inputs, more) => fetchOprf({ url, publicKey, inputs, fetch, ...more });
  return { charges, posts, closed, post, open, ask };
}

async function loseReply(deliver) {
  await deliver();
  throw new TypeError('fetch failed');
}

describe('the handler', () => {
  test('charges for the opening and once for each batch, under a derived key too', async () => {
    const { ask, charges, posts, closed } = site({ key: () => key.derive('17'), maxBatch: 2 });
    const [account, inputs, context] = [key.derive('17'), ['a', '', 'a'], 'context'];
    await refusal(() => ask(inputs), 'wrong-key', /a derived key has its own/);
    expect([posts.length, charges]).toEqual([1, []]);

    const outputs = await ask(inputs, { publicKey: account.publicKey, context });
    expect(outputs).toEqual(account.evaluateBatch(inputs, { context }));
    expect([charges, closed.length]).toEqual([['open 1', 'batch 2', 'batch 1'], 1]);
  });

  test('answers each request once, however many copies arrive together or later', async () => {
    const { open, post } = site();
    const client = await open();
    async function race(...requests) {
      const responses = await Promise.all(requests.map(post));
      const outcomes = await Promise.all([...responses, await post(requests[0])].map(outcomeOf));
      expect(outcomes.sort()).toEqual([200, ...requests.map(() => '409 out-of-order')]);
      return bytesOf(responses.find(({ ok }) => ok));
    }
    for (let request = client.prepare({ count: 1 }); request; )
      request = client.advance(await race(request, request));
    // Answers to two different last requests would give away the key.
    const { request } = client.query({ inputs: ['a'] });
    await race(request, request, flipped(request, 8 * 43));
  });

  test('serves no step of a batch that was refused', async () => {
    const { ask, posts, post, open } = site({ allow: ({ kind }) => kind === 'open' || { retryAfter: 7 } });
    await expect(ask(['a'])).rejects.toMatchObject({ code: 'rate-limited', retryAfter: 7 });
    expect(posts).toHaveLength(2);
    // The later steps are free, so one must not be able to come first.
    const skipping = (await open()).prepare({ count: 1 }).slice(0, 139);
    skipping[35] = 1;
    expect(await outcomeOf(await post(skipping))).toBe('409 out-of-order');
  });

  test('puts off a batch that would pass the bound on state, uncharged, until there is room', async () => {
    const { open, post, charges } = site({ maxStateBytes: 1 << 20 });
    const [first, second] = [await open(), await open()];
    const committed = await bytesOf(await post(first.prepare({ count: 256 })));
    const waiting = second.prepare({ count: 40 });
    expect(await outcomeOf(await post(waiting))).toBe('503 busy');
    expect(charges).toEqual(['open 1', 'open 1', 'batch 256']);
    await post(first.advance(committed));
    expect(await outcomeOf(await post(waiting))).toBe(200);
  });

  test('reserves at least the state that a session comes to hold', async () => {
    const pair = await connectedGold(key);
    expect(pair.server.stateBytes).toBeLessThanOrEqual(32 << 10);
    const sizes = [pair.server.stateBytes];
    const respond = (request) => [pair.server.respond(request), sizes.push(pair.server.stateBytes)][0];
    prepare({ client: pair.client, server: { respond } }, 8);
    expect(Math.max(...sizes) - sizes[0]).toBeLessThanOrEqual((32 << 10) + 8 * 3264);
  });

  test('reports a client that fails a check, and nothing else', async () => {
    const onInconsistentPeer = vi.fn();
    const { open, post } = site({ onInconsistentPeer });
    const request = (await open()).prepare({ count: 0 });
    expect(await outcomeOf(await post(request.subarray(0, -1)))).toBe('400 truncated');
    expect(await outcomeOf(await post(flipped(request, 8 * request.length - 1)))).toBe(
      '400 inconsistent-peer',
    );
    expect(await outcomeOf(await post(request))).toBe('410 session-ended');
    expect(onInconsistentPeer.mock.calls).toEqual([[{ request: expect.any(Request), keyId: key.keyId }]]);
  });

  test.each([
    [{ maxSessions: 0 }, /only sessions/],
    [{ maxStateBytes: 1000 }, /maxStateBytes/],
    [{ onInconsistentPeer: true }, /onInconsistentPeer/],
  ])('refuses %o', (options, message) => refusal(() => site(options), 'invalid-argument', message));
});

describe('fetchOprf()', () => {
  test('starts afresh after each interruption, with the inputs that are left', async () => {
    const mishaps = {
      // The last reply of the first batch; then the new session's second batch.
      3: loseReply,
      8: (deliver, restart) => restart() ?? deliver(),
      13: async (deliver) => (await deliver()) && deliver(),
      18: () => new Response('Bad gateway', { status: 502 }),
    };
    const { ask, posts } = site({ maxBatch: 1 }, mishaps);
    const [inputs, done] = [numbered(4), []];
    expect(await ask(inputs, { onProgress: (step) => done.push(step.done) })).toEqual(
      key.evaluateBatch(inputs),
    );
    expect(done).toEqual([0, 1, 2, 3, 4]);
    // Five openings, five whole batches and three that broke off. No body is sent again.
    expect(new Set(posts.map((body) => Buffer.from(body).toString('base64'))).size).toBe(23);
    expect(posts).toHaveLength(23);
  });

  test('gives up after three sessions in a row, or when it is aborted between them', async () => {
    const down = () => Promise.reject(new TypeError('fetch failed'));
    const { ask, posts } = site({}, [down, down, down]);
    await refusal(() => ask(['a']), 'network-error', /Could not reach/);
    expect(posts).toHaveLength(3);

    const controller = new AbortController();
    const aborted = site({}, [down, () => setTimeout(() => controller.abort(), 20) && down()]);
    await refusal(() => aborted.ask(['a'], { signal: controller.signal }), 'aborted', /abort/);
    expect(aborted.posts).toHaveLength(2);
  });

  test('stops at a failed proof, and frees the session', async () => {
    async function alter(deliver) {
      const bytes = await bytesOf(await deliver());
      return new Response(flipped(bytes, 8 * (bytes.length - 48)));
    }
    const { ask, posts, closed } = site({}, { 3: alter });
    await refusal(() => ask(['a']), 'inconsistent-peer', /./);
    expect([posts.length, closed.length]).toEqual([4, 1]);
  });

  test('refuses a server that comes back with another key', async () => {
    const { ask } = site({}, { 1: (deliver, restart) => restart({ key: key.derive('other') }) ?? deliver() });
    await refusal(() => ask(['a']), 'wrong-key', /pinned key/);
  });

  test.each([
    ['another mode', async () => ({ key: await OprfKey.generate() }), 'wrong-scheme'],
    ['no sessions', () => ({ key: () => key, maxSessions: 0 }), 'too-large'],
  ])('does not fall back for a server with %s', async (_, options, code) => {
    const { ask, posts } = site(await options());
    await refusal(() => ask(['a']), code, /./);
    expect(posts).toHaveLength(1);
  });

  test.each([
    [{ publicKey: undefined, mode: 'gold' }, /Pass publicKey/],
    [{ mode: 'aes' }, /Leave mode out/],
    [{ publicKey: publicKey.toText() }, /OprfPublicKey.fromText/],
    [{ publicKey: null }, /OprfPublicKey/],
  ])('sends nothing with a bad choice of key (%#)', async (options, message) => {
    const { ask, posts } = site();
    await refusal(() => ask(['a'], options), 'invalid-argument', message);
    expect(posts).toEqual([]);
  });
});
