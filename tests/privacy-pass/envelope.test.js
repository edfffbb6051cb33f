import { expect, test } from 'vitest';
import { deploy, endless, join, mayo, mint, SITE } from './support/deployment.js';

const ENVELOPE = 'application/vnd.pqveil.token-envelope';
const token = mint(mayo);

function enveloped(parameters, { body = token, method = 'POST', type = ENVELOPE } = {}) {
  const headers = { authorization: `PrivateToken ${parameters}`, 'content-type': type };
  return new Request(SITE, { method, headers, body, duplex: 'half' });
}

test.each([
  ['GET', null, ''],
  ['DELETE', null, ''],
  ['POST', 'text/plain; note="a, \\"b\\""', 'hello'],
  ['PUT', 'application/json', 'x'.repeat(100_000)],
])('a %s reaches the handler as it was made', async (method, type, body) => {
  const { client, sent, handler } = deploy([{ key: mayo }]);
  const response = await client()(SITE, { method, ...(type && { headers: { 'content-type': type }, body }) });
  expect(await response.json()).toEqual({ method, type, body });
  expect(sent.at(-1).headers.get('content-type')).toBe(ENVELOPE);
  expect(handler.mock.calls[0][0].headers.has('authorization')).toBe(false);
});

test('a HEAD that travels as a POST gets no content, and none is announced', async () => {
  const { client, handler } = deploy([{ key: mayo }]);
  handler.mockImplementation(() => new Response(null, { headers: { 'content-length': '5', etag: '"a"' } }));
  const response = await client()(SITE, { method: 'HEAD' });
  expect(handler.mock.calls[0][0].method).toBe('HEAD');
  expect([response.status, ...response.headers]).toEqual([
    200,
    ['cache-control', expect.any(String)],
    ['etag', '"a"'],
  ]);
});

test('an envelope may arrive in pieces of any size', async () => {
  const whole = join(token, 'content');
  const pieces = [0, 1, 1, 5000, token.length + 2].map((at, index, cuts) =>
    whole.subarray(at, cuts[index + 1]),
  );
  const request = enveloped(`length=${token.length}`, { body: ReadableStream.from(pieces) });
  expect(await (await deploy([{ key: mayo }]).servers.site(request)).json()).toMatchObject({
    body: 'content',
  });
});

test.each([
  ['a method that writes', `length=${token.length}, method=DELETE`],
  ['a method in lower case', `length=${token.length}, method=get`],
  ['a method on a PUT', `length=${token.length}, method=GET`, { method: 'PUT' }],
  ['another content type', `length=${token.length}`, { type: 'text/plain' }],
  ['a length past the body', `length=${token.length + 1}`],
  ['a length short of the token', `length=${token.length - 1}`],
  ['a length that is no number', 'length=1e4'],
  ['no body', `length=${token.length}`, { body: null }],
])('an envelope with %s is challenged', async (_, parameters, options) => {
  const { servers, spentTokens } = deploy([{ key: mayo }]);
  expect((await servers.site(enveloped(parameters, options))).status).toBe(401);
  expect(spentTokens.claim).not.toHaveBeenCalled();
});

test('no more than the token is read, and none of one that is too long', async () => {
  const { origin, servers } = deploy([{ key: mayo }]);
  const [valid, long] = [endless(token), endless()];
  expect((await origin.redeem(enveloped(`length=${token.length}`, valid))).ok).toBe(true);
  expect(valid.read.bytes).toBe(token.length);
  expect((await servers.site(enveloped('length=262145', long))).status).toBe(413);
  expect(long.read.bytes).toBe(0);
});
