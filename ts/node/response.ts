/** A web `Response`, written to Node's. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { dropCoding, dropConnectionHeaders, headersToPassOn } from '../shared/http/relay.ts';
import { couldBeEncoded } from './coding.ts';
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
  if (!response.body || outgoing.req.method === 'HEAD') {
    outgoing.end();
    return response.body?.cancel();
  }
  const body = Readable.fromWeb(response.body as Parameters<typeof Readable.fromWeb>[0]);
  const coding = headers.get('content-encoding');
  // A range need not begin where its coding does. This listener runs before the first write sends the headers.
  if (coding && response.status !== 206)
    body.once('data', (start) => couldBeEncoded(coding, start) || sendAsDecoded(headers, outgoing));
  return pipeline(body, outgoing);
}

function sendAsDecoded(headers: Headers, outgoing: ServerResponse): void {
  if (outgoing.headersSent) return;
  const decoded = new Headers(headers);
  dropCoding(decoded);
  for (const name of headers.keys()) if (!decoded.has(name)) outgoing.removeHeader(name);
  const tag = decoded.get('etag');
  if (tag) outgoing.setHeader('etag', tag);
}

/** @internal Closing at once would reset the connection, and the client could lose the response with it. */
export function discardBody(incoming: IncomingMessage): void {
  incoming.removeAllListeners('readable').resume();
  if (incoming.complete) return;
  const { socket } = incoming;
  setTimeout(() => incoming.complete || socket.destroy(), LINGER_MS).unref();
}
