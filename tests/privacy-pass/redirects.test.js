import { createClient } from 'pqveil/privacy-pass';
import { expect, test, vi } from 'vitest';
import { refusal } from '../support/checks.js';
import { deploy, echo, ISSUER, uov } from './support/deployment.js';
import { listen, mount, partiesAt, serve } from './support/servers.js';

const redirect = (location, status) => new Response(null, { status, headers: { location } });

async function site(handler, change = (parties) => parties) {
  const { server, host, url } = await listen();
  const parties = partiesAt(host, uov);
  mount(server, change(parties), handler);
  return { url, client: parties.client };
}

test.each([
  ['header', 200, [{ authorization: null, body: 'content' }]],
  ['body', 307, []],
])('a token in the %s does not follow a redirect to another origin', async (transport, status, expected) => {
  const seen = [];
  const other = await serve(async (request) => {
    seen.push({ authorization: request.headers.get('authorization'), body: await request.text() });
    return new Response();
  });
  const { url, client } = await site(() => redirect(other.url, 307));
  expect((await client({ transport })(url, { method: 'POST', body: 'content' })).status).toBe(status);
  expect(seen).toEqual(expected);
});

test("another origin's challenge is not answered after a redirect", async () => {
  const { servers, client } = deploy([{ key: uov }], { origin: { originNames: [] } });
  const target = await serve(servers.site);
  const start = await serve(() => redirect(target.url, 302));
  const direct = vi.fn(fetch);
  expect(
    (await client({ fetch: direct }, { url: start.url, name: new URL(ISSUER).host })(start.url)).status,
  ).toBe(401);
  expect(direct).toHaveBeenCalledOnce();
});

test('a POST that redirects to a protected page is not repeated', async () => {
  const handler = vi.fn(() => redirect('/receipt', 303));
  const { url, client } = await site(handler);
  expect((await client()(`${url}/order`, { method: 'POST' })).status).toBe(401);
  expect(handler).toHaveBeenCalledOnce();
});

test.each(['header', 'body'])('a GET that has moved is retried where it went (%s)', async (transport) => {
  const { url, client } = await site(echo, ({ issuer, origin }) => {
    const protect = (handler) => (request) =>
      request.url.endsWith('/old') ? redirect('/new', 302) : origin.protect(handler)(request);
    return { issuer, origin: { protect } };
  });
  const response = await client({ transport })(`${url}/old`);
  expect([response.status, response.url]).toEqual([200, `${url}/new`]);
});

test("the issuer's credentials do not follow a redirect", async () => {
  const collect = vi.fn(echo);
  const other = await serve(collect);
  const { url } = await site(echo, ({ issuer, origin }) => ({
    origin,
    issuer: (request) => (request.method === 'POST' ? redirect(other.url, 307) : issuer(request)),
  }));
  const client = createClient({
    issuers: [{ url, trustDirectory: true, headers: { 'x-key': 'secret' } }],
    batchSize: 1,
  });
  await refusal(() => client(url), 'http-error', /redirected/);
  expect(collect).not.toHaveBeenCalled();
});
