/** A party's port for callers: HTTPS, or plain HTTP on loopback. */
import { createServer as createPlainServer, type Server } from 'node:http';
import { createServer } from 'node:https';
import { toNodeListener } from '../../node/listener.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { mediaTypeOf, readBody } from '../../shared/http/http.ts';
import { NO_STORE } from '../../shared/http/server.ts';
import { isLoopback } from '../servers.ts';
import { MAX_JSON_BYTES } from '../wire.ts';
import type { Answer, Calls } from './calls.ts';
import type { ClientsEndpoint, Settings } from './options.ts';
import { TLS_OPTIONS } from './tls.ts';

/** Any page can call a port on loopback: from its own origin, or through a name of its own that it points there. */
export function isWelcome({ tls, origins }: ClientsEndpoint, host = '', origin?: string): boolean {
  if (!tls && !isLoopback(host.replace(/:\d+$/, ''))) return false;
  return origin === undefined || origins?.includes(origin) === true;
}

export function clientServer({ clients, browser, timeoutMs }: Settings, calls: Calls): Server {
  async function answer(request: Request): Promise<Answer> {
    if (browser !== undefined)
      throw new PqveilError('invalid-argument', `Party ${browser} is the caller. Use runWithServers().`);
    if (request.method !== 'POST' || mediaTypeOf(request) !== 'application/json')
      throw new PqveilError('invalid-argument', 'A call is a POST of application/json.');
    const body = await readBody(request, MAX_JSON_BYTES).catch((cause: PqveilError) => {
      throw cause.code === 'read-failed'
        ? new PqveilError('malformed', 'The call was cut off.', { cause })
        : cause;
    });
    return calls.answer(new TextDecoder().decode(body), request.signal);
  }

  const listener = toNodeListener(async (request) => {
    const origin = request.headers.get('origin') ?? undefined;
    const headers = new Headers({ ...NO_STORE, 'content-type': 'application/json' });
    const respond = ({ status, json }: Answer) => new Response(json, { status, headers });
    if (!isWelcome(clients, request.headers.get('host') ?? '', origin))
      return respond(calls.refusal(new PqveilError('forbidden', 'This origin or host may not call.')));
    if (origin) headers.set('access-control-allow-origin', origin);
    if (request.method !== 'OPTIONS')
      return respond(await answer(request).catch((error) => calls.refusal(error)));
    headers.set('access-control-allow-headers', 'content-type');
    headers.set('access-control-max-age', '600');
    return new Response(null, { status: 204, headers });
  });

  const { tls } = clients;
  const limits = { headersTimeout: timeoutMs, requestTimeout: timeoutMs, connectionsCheckingInterval: 250 };
  const server = tls
    ? createServer({
        ...limits,
        ...TLS_OPTIONS,
        key: tls.key,
        cert: tls.certificate,
        handshakeTimeout: timeoutMs,
      })
    : createPlainServer(limits);
  server.maxRequestsPerSocket = 1;
  server.on('dropRequest', ({ socket }) => socket.destroy());
  // Pipelined calls would get round the limit on connections, and Node's own limit skips HTTP/1.0.
  const used = new WeakSet<object>();
  return server.on('request', (request, response) => {
    if (used.has(request.socket)) return void request.socket.destroy();
    used.add(request.socket);
    listener(request, response);
  });
}
