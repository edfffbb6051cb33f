// A client that has paid at a path sends its next token there without a challenge.
import { createOrigin } from 'pqveil/privacy-pass';
import { afterEach, expect, test, vi } from 'vitest';
import { deploy, echo, mayo, memoryStore, NAMES, SITE, uov } from './support/deployment.js';

afterEach(() => vi.useRealTimers());

const POST = { method: 'POST', body: 'hello' };

/** A client that has paid once. `call()` gives a response, and whether each request to the site had a token. */
async function afterOne({ init, origin, client: options } = {}) {
  const deployment = deploy([{ key: uov }], { origin });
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
const free = (request) =>
  request.headers.has('authorization') ? new Response(null, { status: 415 }) : echo(request);

test.each([
  ['the path has become free', () => free, 200, [true, false]],
  ['the challenge has changed', otherChallenge, 200, [true, true]],
  ['a proxy fails', () => () => new Response(null, { status: 502 }), 502, [true]],
])('when %s, the token is kept until there is no other', async (_, replacement, status, expected) => {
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
  expect((await call()).response.status).toBe(200);
  expect(authorize).toHaveLastReturnedWith(false);
  expect(spentTokens.claim.mock.results.map(({ value }) => value)).toEqual([true, true, true]);
});

test('after a change to a key of another scheme, even a POST goes through', async () => {
  const { call, state } = await afterOne({ init: POST });
  state.keys = [{ key: mayo }];
  const { response, tokens } = await call();
  expect([response.status, tokens]).toEqual([200, [true, true]]);
});
