// A paid response is private, and is the origin's word that its token is spent.
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { bearing, deploy, mint, SITE, uov } from './support/deployment.js';
import { listen, serve } from './support/servers.js';

const receiptOf = (token) => `pqveil-spent=${Buffer.from(token.subarray(2, 10)).toString('hex')}`;

async function pay(answer) {
  const token = mint(uov);
  const response = await deploy([{ key: uov }]).origin.protect(answer)(bearing(token));
  return { response, receipt: receiptOf(token) };
}

test.each([
  [undefined, 'private'],
  ['no-store', 'private, no-store'],
  ['Public,max-age=60, S-MAXAGE=600, proxy-revalidate', 'private, max-age=60'],
  ['private="set-cookie, x-user", no-cache="a, public"', 'private, no-cache="a, public"'],
  ['pqveil-spent=0000000000000000', 'private'],
])('Cache-Control of %s becomes %s', async (given, expected) => {
  const { response, receipt } = await pay(
    () => new Response('', { headers: given && { 'cache-control': given } }),
  );
  expect(response.headers.get('cache-control')).toBe(`${expected}, ${receipt}`);
});

test('what a CDN would obey instead is dropped, and the rest is kept', async () => {
  const names = [
    'CDN-Cache-Control',
    'Vercel-CDN-Cache-Control',
    'Surrogate-Control',
    'Edge-Control',
    'X-Accel-Expires',
  ];
  const cookies = [
    ['set-cookie', 'a=1'],
    ['set-cookie', 'b=2'],
  ];
  const headers = [...names.map((name) => [name, 'max-age=600']), ...cookies];
  const { response } = await pay(() => new Response(null, { status: 201, statusText: 'Made', headers }));
  expect([response.status, response.statusText, ...response.headers]).toEqual([
    201,
    'Made',
    ['cache-control', expect.any(String)],
    ...cookies,
  ]);
});

test('immutable responses are private too: a redirect, and a compressed one that was fetched', async () => {
  const { response, receipt } = await pay(() => Response.redirect(SITE, 301));
  expect(response.headers.get('cache-control')).toBe(`private, ${receipt}`);

  const headers = { 'cache-control': 'public', 'content-encoding': 'gzip' };
  const upstream = await listen((_, answer) => answer.writeHead(200, headers).end(gzipSync('A page')));
  const { url } = await serve(async () => (await pay(() => fetch(upstream.url))).response);
  const relayed = await fetch(url);
  expect([relayed.headers.get('cache-control'), await relayed.text()]).toEqual([
    expect.stringMatching(/^private, pqveil/),
    'A page',
  ]);
});

test("redeem()'s respond() does the same for middleware", async () => {
  const token = mint(uov);
  const { respond } = await deploy([{ key: uov }]).origin.redeem(bearing(token));
  const { headers } = respond(new Response('', { headers: { 'cache-control': 'public' } }));
  expect(headers.get('cache-control')).toBe(`private, ${receiptOf(token)}`);
});

describe('a token source', () => {
  /** What it is told of one POST. `proxy` gets the request that has the token, and the origin behind it. */
  async function told(proxy, change = () => {}) {
    const deployment = deploy([{ key: uov }]);
    const { servers, client } = deployment;
    const { site } = servers;
    servers.site = (request) => (request.headers.has('authorization') ? proxy(request, site) : site(request));
    const heard = [];
    const tokens = {
      takeToken: vi.fn(async () => mint(uov)),
      tokenDelivered: () => void heard.push('delivered'),
      tokenRefused: (_challenge, _token, refusal) => void heard.push(refusal),
    };
    change(deployment, tokens);
    const { status } = await client({ tokens })(SITE, { method: 'POST' });
    expect(tokens.takeToken).toHaveBeenCalledOnce();
    return [status, ...heard];
  }
  const passOn = (request, site) => site(request);

  test.each([200, 401, 403, 405, 429, 502])(
    "hears of the handler's %i, and not of a proxy's",
    async (status) => {
      const answer = () => new Response(null, { status });
      expect(await told(answer)).toEqual([status]);
      expect(await told(passOn, ({ handler }) => handler.mockImplementation(answer))).toEqual([
        status,
        'delivered',
      ]);
    },
  );

  test("hears nothing of another token's stored response", async () => {
    expect(await told((_, site) => site(bearing(mint(uov))))).toEqual([200]);
  });

  test('hears whether a refused token is spent', async () => {
    const resend = (request, site) => site(request.clone()).then(() => site(request));
    expect(await told(resend)).toEqual([401, { isSpent: true }]);
    expect(await told((_, site) => site(new Request(SITE)))).toEqual([401, { isSpent: false }]);
  });

  test('cannot cost the caller a response that was paid for', async () => {
    const failing = (_, tokens) =>
      Object.assign(tokens, { tokenDelivered: () => Promise.reject(new Error()) });
    expect(await told(passOn, failing)).toEqual([200]);
  });
});
