import {
  createClient,
  createIssuer,
  createOrigin,
  generateNextKey,
  parseChallenges,
} from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';
import { echo, mayo, memoryStore, mint, uov } from './support/deployment.js';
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
