import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { toNodeListener } from 'pqveil/node';
import { expect, onTestFinished, test, vi } from 'vitest';

async function start(handler, wrap = (listener) => listener) {
  const errors = [];
  const listener = toNodeListener(handler, { onError: (error) => errors.push(error) });
  const server = createServer(wrap(listener)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address();
  const send = (text) => {
    const socket = connect(port, '127.0.0.1').setEncoding('latin1');
    socket.write(text);
    return socket;
  };
  return { url: `http://127.0.0.1:${port}`, errors, send };
}
const statusOf = async (socket) => Number((await once(socket, 'data'))[0].split(' ')[1]);

test('carries the URL, the headers and a streamed body both ways', async () => {
  const { url } = await start((request) => {
    const headers = [
      ['x-url', request.url],
      ['set-cookie', 'a=1'],
      ['set-cookie', request.headers.get('x-cookie')],
    ];
    return new Response(request.body, { status: 201, headers });
  });
  const body = 'x'.repeat(300_000);
  const response = await fetch(`${url}//a?b`, { method: 'PUT', body, headers: { 'x-cookie': 'b=2' } });
  expect([response.status, response.headers.get('x-url')]).toEqual([201, `${url}//a?b`]);
  expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2']);
  expect(await response.text()).toBe(body);
});

test('a refusal arrives while the body is unfinished, and then the connection closes', async () => {
  const { send } = await start(async ({ body }) => {
    const reader = body.getReader();
    await reader.read();
    await reader.cancel();
    return new Response('too large', { status: 413 });
  });
  const socket = send('POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\nstart');
  expect(await statusOf(socket)).toBe(413);
  await once(socket, 'close');
});

test('a connection serves another request after a body that was read in part', async () => {
  const { send } = await start(async ({ body }) => {
    await body?.getReader().read();
    return new Response(null, { status: body ? 413 : 204 });
  });
  const socket = send(`POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 500000\r\n\r\n${'x'.repeat(500_000)}`);
  expect(await statusOf(socket)).toBe(413);
  socket.write('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
  expect(await statusOf(socket)).toBe(204);
});

test.each([
  ['GET /', 'a b'],
  ['GET /', '['],
  ['GET /', 'a:99999'],
  ['GET /', 'a/admin?'],
  ['GET /', 'user@a'],
  ['GET http://[/', 'a'],
  ['OPTIONS *', 'a'],
  ['TRACE /', 'a'],
])('%s with the host "%s" is 400', async (line, host) => {
  const { send } = await start(() => new Response());
  expect(await statusOf(send(`${line} HTTP/1.1\r\nHost: ${host}\r\n\r\n`))).toBe(400);
});

test('a dropped connection aborts the request, and is not an error', async () => {
  const requests = [];
  const { send, url, errors } = await start(async (request) => {
    requests.push(request);
    return new Response(await request.text());
  });
  const socket = send('POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\nstart');
  await vi.waitUntil(() => requests.length, 30_000);
  socket.destroy();
  await vi.waitUntil(() => requests[0].signal.aborted, 30_000);
  expect((await fetch(url)).status).toBe(200);
  expect(errors).toEqual([]);
});

test('a connection that dropped while middleware in front was at work aborts it too', async () => {
  const requests = [];
  const untilDropped = (listener) => (request, response) => {
    response.once('close', () => setImmediate(listener, request, response));
    socket.destroy();
  };
  const { send, errors } = await start(async (request) => {
    requests.push(request);
    return new Response(await request.text());
  }, untilDropped);
  const socket = send('POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\nstart');
  await vi.waitUntil(() => requests.length, 30_000);
  expect([requests[0].signal.aborted, errors]).toEqual([true, []]);
});

test("a handler's failure is reported, and kept from the client", async () => {
  const { url, errors } = await start(() => Promise.reject(new Error('private')));
  const response = await fetch(url);
  expect(response.status).toBe(500);
  expect(await response.text()).not.toContain('private');
  expect(errors).toEqual([new Error('private')]);
});

test('a body parser in front is named as the cause', async () => {
  const parser = (listener) => (request, response) =>
    request.resume().on('end', () => listener(request, response));
  const { url, errors } = await start(() => new Response(), parser);
  expect((await fetch(url, { method: 'POST', body: 'a' })).status).toBe(500);
  expect(errors[0].message).toContain('body parser');
});
