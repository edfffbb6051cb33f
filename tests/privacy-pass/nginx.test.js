import { readFileSync } from 'node:fs';
import {
  createClient,
  createIssuer,
  createOrigin,
  generateNextKey,
  parseChallenges,
} from 'pqveil/privacy-pass';
import { expect, test, vi } from 'vitest';
import { bearing, deploy, echo, mayo, memoryStore, mint, uov } from './support/deployment.js';
import { listen, mount, partiesAt, serve, startNginx } from './support/servers.js';

async function behindNginx(key) {
  const upstream = await listen();
  const { host, url } = await startNginx(upstream.url);
  const parties = partiesAt(host, key);
  mount(upstream.server, parties, echo);
  const arrived = [];
  upstream.server.on('request', ({ method, headers }) => arrived.push({ method, ...headers }));
  return { url, arrived, client: parties.client };
}

test('a uov-fast token passes in a header, beside a cookie', async () => {
  const { url, arrived, client } = await behindNginx(uov);
  expect((await client()(url, { headers: { cookie: `a=${'b'.repeat(2048)}` } })).status).toBe(200);
  const { method, authorization } = arrived.at(-1);
  expect(method).toBe('GET');
  const { length } = Buffer.from(/token="(.*)"/.exec(authorization)[1], 'base64url');
  expect(length).toBe(mint(uov).length);
  expect(length).toBeLessThanOrEqual(4900);
});

test('a MAYO token passes in a body, and not in a header', async () => {
  const { url, client } = await behindNginx(mayo);
  const fetch = client();
  expect(await (await fetch(url)).json()).toMatchObject({ method: 'GET' });
  expect(await (await fetch(url, { method: 'PUT', body: 'content' })).json()).toMatchObject({
    method: 'PUT',
    body: 'content',
  });
  expect((await client({ transport: 'header' })(url)).status).toBe(400);
});

const next = await generateNextKey({ beside: [mayo.publicKey, uov.publicKey] });
const LONG_NAMES = Array.from({ length: 8 }, (_, index) => `${'a'.repeat(50)}${index}.example`);

test.each([
  ['one key', [mayo], {}, 250, true],
  ['two keys of one scheme', [next, mayo], {}, 250, true],
  ['two schemes', [mayo, uov], { maxAge: 3600, redemptionContext: () => new Uint8Array(32) }, 250, true],
  ['two schemes, uov-fast the newer', [uov, mayo], {}, 3000, false],
  ['many names', [mayo, uov], { originNames: LONG_NAMES }, 2000, false],
  ['keyInChallenge off', [mayo], { keyInChallenge: false }, 3000, false],
])('a challenge passes with %s, beside other headers', async (_, keys, options, otherBytes, hasKey) => {
  let route;
  const { host, url } = await startNginx((await serve((request) => route(request))).url);
  const issuer = createIssuer({ keys: keys.map((key) => ({ key })), authorize: () => true });
  const site = createOrigin({
    ...options,
    issuerName: host,
    originNames: [host, ...(options.originNames ?? [])],
    keys: keys.map(({ publicKey }) => ({ publicKey })),
    spentTokens: memoryStore(),
  }).protect(echo);
  route = async (request) => {
    const response = await (new URL(request.url).pathname === '/' ? site : issuer)(request);
    response.headers.set('x-other', 'a'.repeat(otherBytes));
    return response;
  };
  const response = await fetch(url);
  expect(response.status).toBe(401);
  const [{ tokenKey }] = parseChallenges(response.headers.get('www-authenticate'));
  expect(tokenKey).toEqual(hasKey ? keys[0].publicKey.toBytes() : undefined);
  for (const { publicKey } of keys) {
    const client = createClient({ issuers: [{ url, keyIds: [publicKey.keyId] }], batchSize: 1 });
    expect((await client(url)).status).toBe(200);
  }
});

test('the longest challenge with a key passes, beside 250 bytes of other headers', async () => {
  const challengeFor = async (length) => {
    const names = {
      issuerName: 'issuer.example',
      originNames: ['a'.repeat(60), 'b'.repeat(60), 'c'.repeat(60), 'd'.repeat(length)],
    };
    const origin = createOrigin({
      ...names,
      keys: [{ publicKey: mayo.publicKey }],
      spentTokens: memoryStore(),
    });
    return (await origin.redeem(new Request('https://site.example'))).response;
  };
  let length = 1;
  while ((await challengeFor(length + 1)).headers.get('www-authenticate').includes('token-key')) length++;
  const longest = await challengeFor(length);
  expect(longest.headers.get('www-authenticate').length).toBeGreaterThan(3580);
  longest.headers.set('x-other', 'a'.repeat(250));
  const { url } = await startNginx((await serve(async () => longest)).url);
  expect((await fetch(url)).status).toBe(401);
});

test("a spent token's refusal passes too, with a key and 250 bytes of other headers", async () => {
  const { response } = await deploy([{ key: mayo }], {
    origin: { spentTokens: { claim: () => false } },
  }).origin.redeem(bearing(mint(mayo)));
  expect(response.headers.get('cache-control')).toContain('pqveil-spent');
  response.headers.set('www-authenticate', response.headers.get('www-authenticate').padEnd(3584, ','));
  response.headers.set('x-other', 'a'.repeat(250));
  const { url } = await startNginx((await serve(async () => response)).url);
  expect((await fetch(url)).status).toBe(401);
});

test.each([
  { 'cache-control': 'public, max-age=600' },
  { 'cache-control': 's-maxage=600' },
  { 'x-accel-expires': '600' },
  { expires: 'Fri, 01 Jan 2100 00:00:00 GMT' },
])('a cache keeps an open page with %j, and not a paid one', async (headers) => {
  const page = vi.fn(async () => new Response('A page', { headers }));
  const { origin } = deploy([{ key: uov }]);
  const upstream = await serve((request) =>
    (request.url.endsWith('/open') ? page : origin.protect(page))(request),
  );
  const { url } = await startNginx(upstream.url, 'proxy_cache pages;');
  for (let visit = 0; visit < 2; visit++) await (await fetch(`${url}/open`)).text();
  expect(page).toHaveBeenCalledOnce();
  expect(await (await fetch(url, { headers: bearing(mint(uov)).headers })).text()).toBe('A page');
  expect((await fetch(url)).status).toBe(401);
});

test("the manual's auth_request makes a page private, and passes on the receipt", async () => {
  const manual = readFileSync(new URL('../../docs/cli.md', import.meta.url), 'utf8');
  const page = await serve(async () => new Response('A page', { headers: { 'cache-control': 'public' } }));
  const { origin } = deploy([{ key: uov }], { origin: { originNames: [] } });
  const verifier = await serve(origin.protect(() => new Response(null, { status: 204 })));
  const [, locations] = /```nginx\n(location \/api\/[^`]*)```/.exec(manual);
  const routed = locations
    .replace('http://127.0.0.1:3000', page.url)
    .replace('http://127.0.0.1:8781', verifier.url);
  const { url } = await startNginx(page.url, routed);
  const token = mint(uov, { originNames: [] });
  const tokens = { takeToken: async () => token, tokenDelivered: vi.fn(), tokenRefused: vi.fn() };
  const post = () => createClient({ tokens })(`${url}/api/`, { method: 'POST' });
  expect((await post()).headers.get('cache-control')).toMatch(/^private, pqveil-spent=\w+$/);
  expect(tokens.tokenDelivered).toHaveBeenCalledOnce();
  expect([(await post()).status, tokens.tokenRefused.mock.lastCall[2]]).toEqual([401, { isSpent: true }]);
});

test('the client moves to the body exactly where nginx stops taking a header', async () => {
  const { url } = await behindNginx(uov);
  const statusOf = async (length, transport) => {
    const tokens = { takeToken: async () => new Uint8Array(length) };
    return (await createClient({ tokens, transport })(url)).status;
  };
  // A 401 is the origin's, so the request got through.
  expect([await statusOf(6114), await statusOf(6115), await statusOf(6115, 'header')]).toEqual([
    401, 401, 400,
  ]);
});
