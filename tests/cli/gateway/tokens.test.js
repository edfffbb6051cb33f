import { once } from 'node:events';
import { get, request } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { IssuerKey } from 'pqveil/blind';
import { createClient } from 'pqveil/privacy-pass';
import { expect, test } from 'vitest';
import { makeTokens } from '../../stores/support/tokens.js';
import { ownHeaders, sendRaw, setUp, through } from './support.js';

const { shell, upstream, gateway: startGateway } = await setUp();
const { keys } = await shell.json('rotate keys');
const issuer = await IssuerKey.fromText(shell.read(`keys/${keys[0].keyId}.key`));
const NAMES = '--keys keys --issuer-name issuer.example --origin-name site.example';
const APP = 'https://app.example';
const gateway = await startGateway(
  `${NAMES} --public / --public /open/* --guard /open/paid --upstream-timeout 2s --admin-port 0 --cors-origin ${APP} --pages https://issuer.example`,
);

async function newToken() {
  const [{ message, token }] = await makeTokens(issuer, 1);
  return new Uint8Array(Buffer.concat([message, token]));
}
const bearing = (token) => ({
  authorization: `PrivateToken token="${Buffer.from(token).toString('base64url')}"`,
});
const enveloping = (token, more = '') => ({
  authorization: `PrivateToken length="${token.length}"${more}`,
  'content-type': 'application/vnd.pqveil.token-envelope',
});
const linesOf = (headers) => Object.entries(headers).map((pair) => pair.join(': '));
const client = createClient({ tokens: { takeToken: newToken }, fetch: through(gateway) });
const call = (path, init) => fetch(gateway.url + path, init);
const readiness = async () => (await fetch(`${gateway.adminUrl}/readyz`)).json();

test.each([
  ['GET', undefined],
  ['HEAD', undefined],
  ['DELETE', 'a body'],
])("a client's %s arrives as it was made, without its token", async (method, body) => {
  const response = await client('https://site.example/a%2Fb?c=d', { method, body });
  expect([response.status, response.headers.get('cache-control')]).toEqual([
    200,
    expect.stringMatching(/^private, max-age=60, pqveil-unwraps, pqveil-spent=\w+$/),
  ]);
  const arrived = upstream.seen.at(-1);
  expect(arrived).toMatchObject({ method, url: '/a%2Fb?c=d', body: body ?? '' });
  expect(ownHeaders(arrived)).toEqual({ 'pqveil-access': 'token', 'pqveil-rule': '/' });
  expect(arrived.headers.authorization).toBeUndefined();
  expect(arrived.headers['content-type']).toBe(body && 'text/plain;charset=UTF-8');
  // Without a length, the client of a HEAD that went as a POST would wait for the connection to close.
  if (method === 'HEAD') expect(response.headers.get('content-length')).toBe('0');
  expect(await response.text()).toBe(method === 'HEAD' ? '' : JSON.stringify(arrived));
});

test('a token is spent once, and not on a public path or while the upstream is down', async () => {
  const token = await newToken();
  const headers = bearing(token);
  for (const init of [
    { headers },
    { method: 'POST', headers: enveloping(token, ', method="GET"'), body: token },
  ]) {
    const arrived = await (await call('/open/page', init)).json();
    expect(arrived).toMatchObject({ method: 'GET', body: '', headers: { 'pqveil-access': 'public' } });
    expect(arrived.headers.authorization).toBeUndefined();
  }
  await upstream.stop();
  await expect.poll(readiness).toEqual({ ready: false, failing: ['upstream'] });
  const down = await call('/page', { headers });
  expect([down.status, down.headers.get('cache-control')]).toEqual([503, 'no-store']);
  expect((await call('/page')).status).toBe(503);
  await upstream.start();
  expect((await (await call('/page', { headers })).json()).headers.authorization).toBeUndefined();
  expect((await (await call('/page', { headers })).json()).code).toBe('already-spent');
  expect(await readiness()).toEqual({ ready: true, failing: [] });
});

test('a failure after the token was spent has its receipt', async () => {
  upstream.routes['/broken'] = ({ socket }) => socket.destroy();
  upstream.routes['/silent'] = () => {};
  for (const [path, status] of [
    ['/broken', 502],
    ['/silent', 504],
  ]) {
    const response = await call(path, { headers: bearing(await newToken()) });
    expect([response.status, response.headers.get('cache-control')]).toEqual([
      status,
      expect.stringContaining('pqveil-spent='),
    ]);
  }
});

test.each([
  ['HTTP/1.1 099 Low\r\nContent-Length: 0\r\n\r\n', 502],
  ['HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n', 502],
  ['nonsense\r\n\r\n', 502],
  ['HTTP/1.1 200 O\x7fK\r\nTrailer: a\r\nConnection: b, close\r\nB: 1\r\nContent-Length: 0\r\n\r\n', 200],
])('the answer %j gives %i', async (answer, status) => {
  upstream.routes['/open/odd'] = ({ socket }) => socket.end(answer);
  const response = await call('/open/odd');
  expect([response.status, response.headers.get('b')]).toEqual([status, null]);
});

test('a response that is cut off does not pass for a whole one', async () => {
  upstream.routes['/open/cut'] = ({ socket }, response) => response.write('half', () => socket.destroy());
  await expect(call('/open/cut').then((response) => response.text())).rejects.toThrow();
});

test("a client can neither forge nor remove the gateway's headers", async () => {
  const forged = ['Pqveil-Access: token', 'PQVEIL_PSEUDONYM: a', 'pqveil.tag: a', 'X_Original_URL: /paid'];
  const others = [
    'Connection: pqveil-access, x-hop, content-length',
    'X-Hop: 1',
    'Authorization: Bearer own',
    'Upgrade: h2c',
    'Connection: upgrade',
  ];
  await sendRaw(gateway, ['GET /open/a HTTP/1.1', ...forged, ...others, 'Content-Length: 4'], 'body');
  expect(upstream.seen.at(-1)).toMatchObject({ body: 'body' });
  expect(upstream.seen.at(-1).headers).toEqual({
    host: 'site.example',
    authorization: 'Bearer own',
    connection: 'keep-alive',
    'content-length': '4',
    'pqveil-access': 'public',
    'pqveil-rule': '/open',
  });
});

test("bytes after a GET's token are no second request", async () => {
  const token = await newToken();
  const body = Buffer.concat([token, Buffer.from('GET /hidden HTTP/1.1\r\nHost: a\r\n\r\n')]);
  const head = linesOf({ ...enveloping(token, ', method="GET"'), 'content-length': body.length });
  upstream.seen.length = 0;
  expect((await sendRaw(gateway, ['POST /open/a HTTP/1.1', ...head], body)).status).toBe(200);
  await call('/open/b');
  expect(upstream.seen.map(({ url }) => url)).toEqual(['/open/a', '/open/b']);
});

test.each([
  [['GET /open/../page HTTP/1.1'], 401],
  [['GET /open/PAID HTTP/1.1'], 401],
  [['GET /healthz HTTP/1.1'], 401],
  [['GET /metrics HTTP/1.1'], 401],
  [['GET http://site.example/open/a HTTP/1.1'], 400],
  [['OPTIONS * HTTP/1.1'], 400],
  [['GET /open/a#b HTTP/1.1'], 400],
  [[`GET /open/${'a'.repeat(8192)} HTTP/1.1`], 414],
  [['GET /open/a HTTP/1.1', 'Connection: upgrade', 'Upgrade: websocket'], 501],
  [['POST /open/a HTTP/1.1', 'Transfer-Encoding: gzip, chunked'], 501],
])('request %# is not forwarded', async (head, status) => {
  upstream.seen.length = 0;
  expect([(await sendRaw(gateway, head)).status, upstream.seen]).toEqual([status, []]);
});

test('pipelined requests are answered in order', async () => {
  const { answer } = await sendRaw(gateway, ['GET /open/1 HTTP/1.1\r\nHost: a\r\n\r\nGET /open/2 HTTP/1.1']);
  expect(answer.match(/"url":"[^"]*"/g)).toEqual(['"url":"/open/1"', '"url":"/open/2"']);
});

test('events arrive as they are sent, outlast the timeout, and end when the client leaves', async () => {
  const opened = new Promise((resolve) => {
    upstream.routes['/events'] = (_, response) => resolve(response.writeHead(200), response.flushHeaders());
  });
  const [events] = await once(
    get(`${gateway.url}/events`, { headers: bearing(await newToken()) }),
    'response',
  );
  const source = await opened;
  setTimeout(() => source.write('data: 1\n\n'), 2300);
  expect(String(await once(events, 'data'))).toBe('data: 1\n\n');
  events.destroy();
  await once(source, 'close');
});

test('an upload that is abandoned is cut off at the upstream too', async () => {
  const arrived = new Promise((resolve) => {
    upstream.routes['/open/upload'] = resolve;
  });
  const upload = request(`${gateway.url}/open/upload`, { method: 'POST' }).on('error', () => {});
  upload.write('half');
  const received = (await arrived).resume();
  upload.destroy();
  await expect(once(received, 'end')).rejects.toThrow('aborted');
});

test('a large body behind a token goes there and back, and is not held for a client that does not read', async () => {
  upstream.routes['/echo'] = (incoming, response) => incoming.pipe(response);
  const [token, piece, pieces] = [await newToken(), Buffer.alloc(1 << 20), 96];
  let sent = 0;
  function* body() {
    yield token;
    for (; sent < pieces; sent++) yield piece;
  }
  const upload = request(`${gateway.url}/echo`, { method: 'PUT', headers: enveloping(token) });
  const uploaded = pipeline(Readable.from(body(), { highWaterMark: 1 }), upload);
  const [echo] = await once(upload, 'response');
  for (let before = -1; before !== sent; await new Promise((resolve) => setTimeout(resolve, 300)))
    before = sent;
  // What has gone so far is in the kernel's buffers of four connections.
  expect(sent).toBeLessThan(pieces - 16);
  let received = 0;
  for await (const { length } of echo) received += length;
  await uploaded;
  expect(received).toBe(pieces << 20);
});

test('a listed page may call, and read a challenge', async () => {
  const asking = {
    'access-control-request-method': 'PUT',
    'access-control-request-headers': 'authorization',
  };
  const cors = ({ status, headers }) => [
    status,
    ...['allow-origin', 'allow-headers', 'expose-headers'].map((name) =>
      headers.get(`access-control-${name}`),
    ),
  ];
  const exposed = expect.stringContaining('www-authenticate');
  const preflight = (origin) => call('/page', { method: 'OPTIONS', headers: { origin, ...asking } });
  expect(cors(await preflight(APP))).toEqual([204, APP, 'authorization', exposed]);
  expect(cors(await preflight('https://other.example'))).toEqual([401, null, null, null]);
  expect(cors(await call('/page', { headers: { origin: APP } }))).toEqual([401, APP, null, exposed]);
  upstream.routes['/open/varied'] = (_, response) => response.setHeader('vary', 'Accept').end();
  expect((await call('/open/varied')).headers.get('vary')).toBe('Accept, Origin');
});

test('a browser that has no service worker yet is given one, with the keys and the rules', async () => {
  const { status, answer } = await sendRaw(gateway, ['GET /page HTTP/1.1', 'Sec-Fetch-Mode: navigate']);
  const [, script] = /<script type="module" src="(.*?)"/.exec(answer);
  expect([status, (await call(script)).status]).toEqual([401, 200]);
  expect(await (await call('/pqveil/keys.json')).json()).toEqual([issuer.publicKey.toText()]);
  const [, settings] = /SETTINGS = (.*);\n/.exec(await (await call('/pqveil/worker.js')).text());
  expect(JSON.parse(settings)).toMatchObject({
    paths: ['/open/paid', '/'],
    freePaths: ['/open', '/pqveil'],
    credentials: 'omit',
  });
});

test('metrics count requests, and no request adds a series', async () => {
  const scrape = async () => {
    const lines = (await (await fetch(`${gateway.adminUrl}/metrics`)).text()).trim().split('\n');
    return Object.fromEntries(lines.filter((line) => !line.startsWith('#')).map((line) => line.split(' ')));
  };
  const before = await scrape();
  upstream.routes['/open/alice'] = (_, response) => response.writeHead(418).end();
  await call('/open/alice');
  await call('/bob');
  const after = await scrape();
  expect(Object.keys(after)).toEqual(Object.keys(before));
  const growth = (series) => after[`pqveil_${series}`] - before[`pqveil_${series}`];
  const counted = [
    'requests_total{status="4xx"}',
    'requests_total{status="401"}',
    'forwarded_total{access="public"}',
    'request_duration_seconds_count',
  ];
  expect(counted.map(growth)).toEqual([1, 1, 1, 2]);
  expect(after.pqveil_open_requests).toBe('0');
});

test('on SIGTERM it is no longer ready, and finishes what is under way', async () => {
  const arrived = new Promise((resolve) => {
    upstream.routes['/open/slow'] = (_, response) => resolve(response, response.write('begun, '));
  });
  const [answer, response] = [await call('/open/slow'), await arrived];
  const stopped = gateway.stop();
  await expect.poll(readiness).toEqual({ ready: false, failing: ['listening'] });
  response.end('ended');
  expect([await answer.text(), await stopped]).toEqual(['begun, ended', 0]);
});
