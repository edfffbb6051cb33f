// Where the client and the servers meet the letter of HTTP, and the ways of Node and workerd.
import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createClient } from 'pqveil/privacy-pass';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { refusal } from '../support/checks.js';
import { deploy, mint, SITE, uov } from './support/deployment.js';
import { listen, partiesAt, serve } from './support/servers.js';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');

/** A weak reference holds until the turn ends, and each collection may free one more link of a chain. */
async function collectGarbage() {
  for (let round = 0; round < 3; round++) await nextTurn().then(() => gc());
}

describe('after a garbage collection', () => {
  test.each(['first request', 'request with a token', 'body'])('an abort still ends the %s', async (step) => {
    const { server, host, url } = await listen();
    const { response: challenge } = await partiesAt(host, uov).origin.redeem(new Request(url));
    let stalled;
    server.on('request', ({ headers }, response) => {
      if (step !== 'first request' && !headers.authorization)
        return response.writeHead(401, Object.fromEntries(challenge.headers)).end();
      if (step === 'body') response.write('start');
      stalled = response;
    });
    const controller = new AbortController();
    const client = createClient({ tokens: { takeToken: async () => new Uint8Array(100) } });
    const answered = client(url, { signal: controller.signal });
    const outcome = answered.then((response) => response.text()).catch((error) => error);
    await vi.waitUntil(() => stalled, 30_000);
    if (step === 'body') await answered;
    await collectGarbage();
    controller.abort();
    await vi.waitUntil(() => stalled.closed, 10_000);
    expect((await outcome).name).toBe('AbortError');
  });

  test.each(['header', 'body'])("a request's body can still be sent with a token (%s)", async (transport) => {
    const { client, servers } = deploy([{ key: uov }]);
    // Only some releases, such as 24.4, cancel a body when its clone is collected. This holds for all of them.
    const clone = vi.spyOn(Request.prototype, 'clone');
    onTestFinished(() => clone.mockRestore());
    const { site } = servers;
    servers.site = async (request) => collectGarbage().then(() => site(request));
    const takeToken = () => collectGarbage().then(() => mint(uov));
    const response = await client({ tokens: { takeToken }, transport })(SITE, {
      method: 'POST',
      body: 'content',
    });
    expect(await response.json()).toMatchObject({ body: 'content' });
    expect(clone).not.toHaveBeenCalled();
  });

  test('a response can still be read, once it has been fetched, made private and checked', async () => {
    const upstream = await listen((_, response) => response.end('A page'));
    const { client, handler } = deploy([{ key: uov }]);
    handler.mockImplementation(() => fetch(upstream.url));
    const paid = await client()(SITE);
    const tokens = { takeToken: async () => undefined };
    const checked = await createClient({ tokens })(upstream.url, {
      integrity: `sha256-${createHash('sha256').update('A page').digest('base64')}`,
    });
    await collectGarbage();
    expect([await paid.text(), await checked.text()]).toEqual(['A page', 'A page']);
  });

  test.each(['header', 'body'])("a handler's signal still tells of a hang-up (%s)", async (transport) => {
    let signal;
    const { origin } = deploy([{ key: uov }], { origin: { originNames: [] } });
    const { url } = await serve(
      origin.protect((request) => {
        signal = request.signal;
        return new Response(new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(1)) }));
      }),
    );
    const tokens = { takeToken: async () => mint(uov, { originNames: [] }) };
    const { body } = await createClient({ tokens, transport })(url);
    await collectGarbage();
    expect(signal.aborted).toBe(false);
    await body.cancel();
    await vi.waitUntil(() => signal.aborted, 10_000);
  });
});

test.each([
  ['120', 120],
  ['Sun, 06 Nov 1994 08:49:37 GMT', 37],
  ['Sunday, 06-Nov-94 08:49:37 GMT', 37],
  ['Sun Nov  6 08:49:37 1994', 37],
  ['Sat, 05 Nov 1994 08:49:37 GMT', 0],
  ['', undefined],
  ['-1', undefined],
  ['Infinity', undefined],
])('Retry-After "%s" is %s seconds', async (header, seconds) => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  vi.setSystemTime('1994-11-06T08:49:00Z');
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const { client, servers } = deploy([{ key: uov }]);
  servers.issuer = async () => new Response(null, { status: 429, headers: { 'retry-after': header } });
  const error = await client()(SITE).catch((thrown) => thrown);
  expect([error.code, error.retryAfter]).toEqual(['rate-limited', seconds]);
});

test.each([
  ['status', { status: 202 }],
  ['media type', { headers: { 'content-type': 'application/octet-stream' } }],
])('a batch response with another %s is not used', async (_, change) => {
  const { client, servers } = deploy([{ key: uov }]);
  const { issuer } = servers;
  servers.issuer = async (request) => {
    const response = await issuer(request);
    if (request.method === 'GET') return response;
    return new Response(response.body, { headers: response.headers, ...change });
  };
  await refusal(() => client()(SITE), 'malformed', /media type/);
});

test('the client names no cache mode that workerd refuses', async () => {
  const { client, servers } = deploy([{ key: uov }]);
  const modes = [];
  const fetch = (input, init) => {
    modes.push(init?.cache);
    const request = new Request(input, init);
    return (request.url.startsWith(SITE) ? servers.site : servers.issuer)(request);
  };
  expect((await client({ fetch })(SITE)).status).toBe(200);
  expect(modes).toEqual(Array(4).fill(undefined));
});
