/** A web `Response`, written to Node's. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { dropConnectionHeaders, headersToPassOn } from '../runtime/http-relay.ts';
import { isHttp2 } from './exchange.ts';

/** How long a client may go on sending a body that has been answered. */
const LINGER_MS = 2000;

/** @internal */
export async function writeResponse(response: Response, outgoing: ServerResponse): Promise<void> {
  outgoing.statusCode = response.status;
  const headers = headersToPassOn(response);
  if (isHttp2(outgoing.req)) dropConnectionHeaders(headers);
  for (const [name, value] of headers) {
    if (name === 'set-cookie') outgoing.appendHeader(name, value);
    else outgoing.setHeader(name, value);
  }
  if (response.body && outgoing.req.method !== 'HEAD')
    return pipeline(Readable.fromWeb(response.body as Parameters<typeof Readable.fromWeb>[0]), outgoing);
  outgoing.end();
  await response.body?.cancel();
}

/** @internal Closing at once would reset the connection, and the client could lose the response with it. */
export function discardBody(incoming: IncomingMessage): void {
  incoming.removeAllListeners('readable').resume();
  if (incoming.complete) return;
  const { socket } = incoming;
  setTimeout(() => incoming.complete || socket.destroy(), LINGER_MS).unref();
}
