// A client that has paid at a path sends its next token there without a challenge.
import { createOrigin, restoreMethod } from 'pqveil/privacy-pass';
import { afterEach, expect, test, vi } from 'vitest';
import { deploy, echo, mayo, memoryStore, NAMES, SITE, uov } from './support/deployment.js';

afterEach(() => vi.useRealTimers());

const POST = { method: 'POST', body: 'hello' };

/** A client that has paid once. `call()` gives a response, and whether each request to the site had a token. */
async function afterOne({ init, origin, client: options, wrap = restoreMethod } = {}) {
  const deployment = deploy([{ key: uov }], { origin });
  deployment.servers.site = wrap(deployment.servers.site);
  const fetch = deployment.client({ batchSize: 3, transport: 'body', ...options });
  const call = async (path = '/', given = init) => {
    deployment.sent.length = 0;
    const response = await fetch(SITE + path, given);
    const toSite = deployment.sent.filter(({ url }) => url.startsWith(SITE));
    return {
      response,
      tokens: toSite.map(({ headers }) => /^PrivateToken/.test(headers.get('authorization'))),
    };
  };
  expect((await call()).tokens).toEqual([false, true]);
  return { ...deployment, call };
}

test('a body is sent once, and only to the path, method and query that asked', async () => {
  const { call } = await afterOne({ init: POST, client: { batchSize: 8 } });
  const { response, tokens } = await call();
  expect([tokens, (await response.json()).body]).toEqual([[true], 'hello']);
  for (const other of [
    ['/other'],
    ['/?free'],
    ['/', {}],
    ['/', { ...POST, credentials: 'include' }],
    ['/', { ...POST, headers: { authorization: 'Bearer a' } }],
  ])
    expect((await call(...other)).tokens).toEqual([false, true]);
});

test.each([
  ['after five minutes', {}, 301],
  ["after the challenge's max-age", { origin: { maxAge: 10 } }, 11],
  ['if a free route would get the token in its body', { wrap: (site) => site }, 0],
  ['with sendAtOnce off', { client: { sendAtOnce: false } }, 0],
  ['under a redemption context', { origin: { redemptionContext: () => new Uint8Array(32) } }, 0],
  ['if a name could be a mark', { origin: { originNames: ['site.example', 'user-17.example'] } }, 0],
  ['if a spelling could be a mark', { origin: { originNames: ['sItE.example'] } }, 0],
])('it waits to be asked %s', async (_, options, seconds) => {
  const { call } = await afterOne(options);
  vi.useFakeTimers({ now: Date.now() + 1000 * seconds, toFake: ['Date'] });
  expect((await call()).tokens).toEqual([false, true]);
});

const otherChallenge = () =>
  createOrigin({
    ...NAMES,
    originNames: [],
    keys: [{ publicKey: uov.publicKey }],
    spentTokens: memoryStore(),
  }).protect(echo);

test.each([
  ['the path has become free', () => restoreMethod(echo), 200, [true]],
  ['the challenge has changed', otherChallenge, 200, [true, true]],
  ['a proxy fails', () => () => new Response(null, { status: 502 }), 502, [true]],
])('when %s, the token goes with no other request', async (_, replacement, status, expected) => {
  const { call, servers, authorize, spentTokens } = await afterOne({ init: POST });
  const { site } = servers;
  servers.site = replacement();
  const { response, tokens } = await call();
  expect([response.status, tokens]).toEqual([status, expected]);
  if (status === 200) expect((await response.json()).body).toBe('hello');

  servers.site = site;
  authorize.mockReturnValue(false);
  expect((await call()).tokens).toEqual([false, true]);
  expect(authorize).not.toHaveLastReturnedWith(false);
  await expect(call()).rejects.toMatchObject({ code: 'forbidden' });
  expect(spentTokens.claim.mock.results.map(({ value }) => value)).toEqual([true, true]);
});

test('after a change to a key of another scheme, even a POST goes through', async () => {
  const { call, state } = await afterOne({ init: POST });
  state.keys = [{ key: mayo }];
  const { response, tokens } = await call();
  expect([response.status, tokens]).toEqual([200, [true, true]]);
});

test('a token that fits a header goes at once to any site', async () => {
  const { call } = await afterOne({ wrap: (site) => site, client: { transport: 'header' } });
  expect((await call()).tokens).toEqual([true]);
});

test('a free route sees a write once, even one that it refuses', async () => {
  const { call, servers } = await afterOne({ init: POST });
  const route = vi.fn(async (request) => new Response(await request.text(), { status: 409 }));
  servers.site = restoreMethod(route);
  const { response } = await call();
  expect([response.status, await response.text(), route.mock.calls.length]).toEqual([409, 'hello', 1]);
});

test('a HEAD that travels as a POST gets no body and no length', async () => {
  const { call, servers } = await afterOne({ init: { method: 'HEAD' } });
  servers.site = restoreMethod(
    ({ method }) => new Response('a', { headers: { 'content-length': '1', method } }),
  );
  const { response } = await call();
  expect([
    response.headers.get('method'),
    response.headers.get('content-length'),
    await response.text(),
  ]).toEqual(['HEAD', null, '']);
});
