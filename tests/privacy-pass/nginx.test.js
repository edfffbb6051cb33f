import { createClient } from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';
import { echo, mayo, mint, uov } from './support/deployment.js';
import { listen, mount, partiesAt, startNginx } from './support/servers.js';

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
