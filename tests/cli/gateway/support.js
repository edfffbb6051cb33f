// A back end that says what reached it, and gateways that last for a whole test file.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { temporaryFolders } from '../../support/exec.js';
import { shellIn } from '../support.js';

/** Call while a test file loads. A path in `routes` has its own listener, and any other is echoed and kept in `seen`. */
export async function setUp() {
  const cleanUps = [];
  const shell = shellIn(temporaryFolders()(), process.execPath, (cleanUp) => cleanUps.push(cleanUp));
  afterAll(() => cleanUps.map((cleanUp) => cleanUp()));
  const [seen, routes] = [[], {}];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (routes[url]) return routes[url](request, response);
    seen.push({ method, url, headers, body: await text(request) });
    response.setHeader('cache-control', 'public, max-age=60').end(JSON.stringify(seen.at(-1)));
  });
  const start = (port) => once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => once(server.close(), 'close', server.closeAllConnections());
  await start(0);
  const { port } = server.address();
  cleanUps.push(stop);
  const upstream = { url: `http://127.0.0.1:${port}`, seen, routes, stop, start: () => start(port) };
  const gateway = (flags, env) => shell.serve(`gateway --upstream ${upstream.url} --workers 1 ${flags}`, env);
  return { shell, upstream, gateway };
}

/** Sends bytes that `fetch` would tidy or refuse, and gives all that comes back. `head` lacks the line that closes. */
export async function sendRaw({ url }, head, body = '') {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  socket.write(`${head.join('\r\n')}\r\nHost: site.example\r\nConnection: close\r\n\r\n`);
  socket.write(body);
  const answer = await text(socket);
  return { status: Number(answer.split(' ')[1]), answer };
}

export const ownHeaders = ({ headers }) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => /^pqveil/.test(name)));

/** A `fetch` to which the gateway is `https://site.example`. */
export const through = (gateway) => async (input, init) => {
  const request = new Request(input, init);
  const { method, headers, url } = request;
  const body = request.body && (await request.arrayBuffer());
  const response = await fetch(url.replace('https://site.example', gateway.url), {
    method,
    headers,
    body,
    redirect: 'manual',
  });
  return new Response(response.body, response);
};
