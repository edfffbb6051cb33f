import { once } from 'node:events';
import { connect, constants, createSecureServer, createServer } from 'node:http2';
import { toNodeListener } from 'pqveil/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { killAll, spawnProgram } from '../threshold/node/support/processes.js';

async function start(handler, { tls, wrap = (listener) => listener } = {}) {
  const errors = [];
  const listener = wrap(toNodeListener(handler, { onError: (error) => errors.push(error) }));
  const server = tls
    ? createSecureServer({ key: tls.key, cert: tls.certificate }, listener)
    : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `${tls ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;
  const session = connect(url, { ca: tls?.certificate });
  onTestFinished(() => {
    session.destroy();
    server.close();
  });
  return { url, errors, open: (headers) => session.request(headers).on('error', () => {}) };
}

async function answerOf(stream) {
  const [headers] = await once(stream, 'response');
  return { status: headers[':status'], headers, body: (await stream.toArray()).join('') };
}

const POST = { ':method': 'POST' };

test('carries the URL, the host, split cookies and a streamed body', async () => {
  const { url, open, errors } = await start(({ url, headers, body }) => {
    const seen = JSON.stringify([url, headers.get('host'), headers.get('cookie')]);
    const cookies = ['a=1', 'b=2'].map((cookie) => ['set-cookie', cookie]);
    return new Response(body, { status: 201, headers: [['x-seen', seen], ...cookies] });
  });
  const text = 'x'.repeat(300_000);
  const stream = open({ ...POST, ':path': '//a?b', cookie: ['c=3', 'd=4'] });
  const { status, headers, body } = await answerOf(stream.end(text));
  expect(JSON.parse(headers['x-seen'])).toEqual([`${url}//a?b`, new URL(url).host, 'c=3; d=4']);
  expect([status, headers['set-cookie'], body === text, errors]).toEqual([201, ['a=1', 'b=2'], true, []]);
});

test('the scheme is that of the connection, whatever the client says', async () => {
  const echo = (request) => new Response(request.url);
  onTestFinished(killAll);
  for (const tls of [undefined, await spawnProgram().call('createIdentity', { hosts: ['127.0.0.1'] })]) {
    const { url, open } = await start(echo, { tls });
    expect((await answerOf(open({ ':scheme': tls ? 'http' : 'https' }))).body).toBe(`${url}/`);
  }
});

test("HTTP/1's headers are left out, and HEAD and 204 have no body", async () => {
  const headers = { connection: 'close', 'keep-alive': 'timeout=5', 'transfer-encoding': 'chunked' };
  const { open, errors } = await start(({ method }) =>
    method === 'DELETE' ? new Response(null, { status: 204 }) : new Response('page', { headers }),
  );
  const ask = (method) => answerOf(open({ ':method': method }));
  expect(await Promise.all(['GET', 'HEAD', 'DELETE'].map(ask))).toMatchObject([
    { status: 200, body: 'page' },
    { status: 200, body: '' },
    { status: 204, body: '' },
  ]);
  expect(errors).toEqual([]);
});

test('a request that is answered is not aborted', async () => {
  const signals = [];
  const { open } = await start(({ signal }) => new Response(String(signals.push(signal))));
  await answerOf(open());
  await answerOf(open());
  expect(signals[0].aborted).toBe(false);
});

test('an upload that is cut off aborts the request, and is never taken for whole', async () => {
  const seen = [];
  const { open, errors } = await start(async (request) => {
    const text = request.text();
    seen.push({ signal: request.signal, text });
    return new Response(await text);
  });
  const stream = open(POST);
  stream.write('start');
  await vi.waitUntil(() => seen.length, 30_000);
  stream.destroy(new Error('gone'));
  await expect(seen[0].text).rejects.toThrow();
  await vi.waitUntil(() => seen[0].signal.aborted, 30_000);
  expect([(await answerOf(open())).status, errors]).toEqual([200, []]);
});

test('a client that leaves stops an endless response', async () => {
  const cancel = vi.fn();
  const pull = (controller) => controller.enqueue(new Uint8Array(10_000));
  const { open, errors } = await start(() => new Response(new ReadableStream({ pull, cancel })));
  const stream = open();
  await once(stream, 'data');
  stream.close(constants.NGHTTP2_CANCEL);
  await vi.waitUntil(() => cancel.mock.calls.length, 30_000);
  expect(errors).toEqual([]);
});

test('so does one that left before the handler ran', async () => {
  const [cancel, signals] = [vi.fn(), []];
  const wrap = (listener) => (request, response) => {
    response.once('close', () => setImmediate(listener, request, response));
    stream.close(constants.NGHTTP2_CANCEL);
  };
  const pull = (controller) => controller.enqueue(new Uint8Array(10_000));
  const endless = ({ signal }) => signals.push(signal) && new Response(new ReadableStream({ pull, cancel }));
  const { open, errors } = await start(endless, { wrap });
  const stream = open();
  await vi.waitUntil(() => cancel.mock.calls.length, 30_000);
  expect([signals[0].aborted, errors]).toEqual([true, []]);
});

test('a response that fails is not taken for whole', async () => {
  let fail;
  const begin = (controller) => {
    controller.enqueue(new Uint8Array(5));
    fail = () => controller.error(new Error('broken'));
  };
  const { open, errors } = await start(() => new Response(new ReadableStream({ start: begin })));
  const stream = open();
  await once(stream, 'data');
  fail();
  await vi.waitUntil(() => stream.closed && errors.length, 30_000);
  expect([stream.rstCode, errors]).toEqual([constants.NGHTTP2_INTERNAL_ERROR, [new Error('broken')]]);
});

test('a refusal arrives while the body is unfinished, and then the stream closes', async () => {
  const { open } = await start(async ({ body }) => {
    await body.getReader().read();
    return new Response('too large', { status: 413 });
  });
  const stream = open(POST);
  stream.write('start');
  const [[headers], [text]] = await Promise.all([once(stream, 'response'), once(stream, 'data')]);
  expect([headers[':status'], String(text)]).toEqual([413, 'too large']);
  await vi.waitUntil(() => stream.closed, 30_000);
});
