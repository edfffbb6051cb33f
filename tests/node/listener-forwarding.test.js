import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { promisify } from 'node:util';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { toNodeListener } from 'pqveil/node';
import { expect, onTestFinished, test } from 'vitest';
import { bearing, deploy, mayo, mint } from '../privacy-pass/support/deployment.js';
import { requireNode24 } from '../support/programs.js';

const PAGE = Buffer.from('A page that is worth compressing. '.repeat(500));
const ENCODED = [
  ['gzip', gzipSync(PAGE)],
  ['X-Gzip', gzipSync(PAGE)],
  ['deflate', deflateSync(PAGE)],
  ['deflate', deflateRawSync(PAGE)],
  ['br', brotliCompressSync(PAGE)],
  ['gzip, br', brotliCompressSync(gzipSync(PAGE))],
];

async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const headersOf = (coding, body) => ({
  'content-encoding': coding,
  'content-length': String(body.length),
  etag: '"1"',
});
const upstream = (body, headers) => listen((_, response) => response.writeHead(200, headers).end(body));

/** What `handler` sends, undecoded. */
async function sentBy(handler) {
  const [response] = await once(get(await listen(toNodeListener(handler))), 'response');
  return { headers: response.headers, body: Buffer.concat(await response.toArray()) };
}

test.each(ENCODED)(
  'a fetched reply in %s is passed on as the decoded one that it is',
  async (coding, bytes) => {
    const url = await upstream(bytes, headersOf(coding, bytes));
    const { headers, body } = await sentBy(() => fetch(url));
    expect([headers['content-encoding'], headers.etag, body.equals(PAGE)]).toEqual([
      undefined,
      'W/"1"',
      true,
    ]);
  },
);

test.each(ENCODED)("a handler's own reply in %s is left alone", async (coding, bytes) => {
  const headers = headersOf(coding, bytes);
  expect(await sentBy(() => new Response(bytes, { headers }))).toMatchObject({ headers, body: bytes });
});

test.each(ENCODED)('so is one in %s whose first piece has any length', async (coding, bytes) => {
  const headers = headersOf(coding, bytes);
  for (const cut of [1, 2, 3, 5, 11, 20, bytes.length - 1]) {
    const body = ReadableStream.from([bytes.subarray(0, cut), bytes.subarray(cut)]);
    expect(await sentBy(() => new Response(body, { headers }))).toMatchObject({ headers, body: bytes });
  }
});

test('so is a range of a compressed body', async () => {
  const body = gzipSync(PAGE).subarray(5);
  const headers = headersOf('gzip', body);
  expect(await sentBy(() => new Response(body, { status: 206, headers }))).toMatchObject({ headers, body });
});

test.each(ENCODED)(
  'a fetched reply in %s may pass through middleware that copies it',
  async (coding, bytes) => {
    const url = await upstream(bytes, headersOf(coding, bytes));
    const app = new Hono().use(cors()).get('/', () => fetch(url));
    const { headers, body } = await sentBy(app.fetch);
    expect([headers['content-encoding'], headers.etag, body.equals(PAGE)]).toEqual([
      undefined,
      'W/"1"',
      true,
    ]);
  },
);

test.each(['identity', 'compress', 'gzip, compress'])('%s, which fetch leaves, is kept', async (coding) => {
  const headers = headersOf(coding, PAGE);
  const url = await upstream(PAGE, headers);
  expect(await sentBy(() => fetch(url))).toMatchObject({ headers, body: PAGE });
});

test("the upstream connection's headers are not passed on", async () => {
  const url = await upstream(PAGE, { connection: 'close, x-hop', 'x-hop': '1', 'x-end': '2' });
  const { headers } = await sentBy(() => fetch(url));
  expect([headers.connection, headers['x-hop'], headers['x-end']]).toEqual(['keep-alive', undefined, '2']);
});

const FORWARDINGS = [process.execPath, requireNode24()].flatMap((node) =>
  ['reply', 'new Response(reply.body, reply)'].map((result) => [node, result]),
);

test.each(FORWARDINGS)('zstd is named only if %s leaves it encoded, in %s', async (node, result) => {
  // A frame with one raw block.
  const frame = Buffer.concat([Buffer.from('28b52ffd2004210000', 'hex'), Buffer.from('page')]);
  const url = await upstream(frame, headersOf('zstd', frame));
  const program = `
    import { createServer, get } from 'node:http';
    import { toNodeListener } from 'pqveil/node';
    const server = createServer(toNodeListener(() => fetch('${url}').then((reply) => ${result}))).listen(0, '127.0.0.1', () =>
      get('http://127.0.0.1:' + server.address().port, async (response) => {
        console.log(response.headers['content-encoding'], Buffer.concat(await response.toArray()).toString('hex'));
        process.exit();
      }));`;
  const { stdout } = await promisify(execFile)(node, ['--input-type=module', '-e', program]);
  expect([`zstd ${frame.toString('hex')}`, 'undefined 70616765']).toContain(stdout.trim());
});

test('behind protect(), a fetched reply is decoded and an own one stays compressed', async () => {
  const [[coding, bytes]] = ENCODED;
  const url = await upstream(bytes, headersOf(coding, bytes));
  const { origin } = deploy([{ key: mayo }]);
  const paid = (handler) => sentBy(() => origin.protect(handler)(bearing(mint(mayo))));
  const fetched = await paid(() => fetch(url));
  expect([fetched.headers['content-encoding'], fetched.body.equals(PAGE)]).toEqual([undefined, true]);
  const headers = headersOf(coding, bytes);
  expect(await paid(() => new Response(bytes, { headers }))).toMatchObject({ headers, body: bytes });
});
