/** Where a request of `node:http2` differs from one of `node:http`, whose API it otherwise copies. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Writable } from 'node:stream';

/** @internal */
export function isHttp2(incoming: IncomingMessage): boolean {
  return incoming.httpVersionMajor === 2;
}

/** @internal What a response is written to. Under HTTP/2 only this knows if it is sent, or its client has gone. */
export function sinkOf(outgoing: ServerResponse & { stream?: Writable }): Writable {
  return (isHttp2(outgoing.req) && outgoing.stream) || outgoing;
}

/** @internal Aborts if the client goes before the response has been sent. */
export function droppedSignal(outgoing: ServerResponse): AbortSignal {
  const dropped = new AbortController();
  const sink = sinkOf(outgoing);
  // Middleware in front may have outlasted the connection, and `close` is not emitted again.
  if (sink.destroyed) dropped.abort();
  sink.once('close', () => (outgoing.writableEnded && outgoing.writableFinished) || dropped.abort());
  return dropped.signal;
}
