/** The WebSocket on which a caller plays a party. */
import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import type { WebSocket } from 'ws';
import { MAX_MESSAGE_BYTES } from '../../shared/links/link.ts';
import { missingDriver } from '../../shared/platform/driver.ts';
import { PeerInbox } from '../peer-inbox.ts';
import { ACCEPTED, MAX_JSON_BYTES } from '../wire.ts';
import type { Calls } from './calls.ts';
import type { Channel } from './channel.ts';
import { isWelcome } from './clients.ts';
import type { Settings } from './options.ts';

function serve(socket: WebSocket, stream: Duplex, peer: number, timeoutMs: number, calls: Calls): void {
  const inbox = new PeerInbox(peer);
  const gone = new AbortController();
  const drop = () => socket.terminate();
  let timer = setTimeout(drop, timeoutMs);
  let state: 'new' | 'called' | 'admitted' | 'answered' = 'new';
  // `ws` has one limit for every message, and a stranger must not be able to fill it.
  let allowance = MAX_JSON_BYTES;
  stream.on('data', ({ length }: Buffer) => {
    if (state !== 'admitted') allowance -= length;
    if (allowance < 0 && state !== 'answered') drop();
    if (allowance < -MAX_MESSAGE_BYTES) drop();
  });

  function admit(): Channel {
    state = 'admitted';
    socket.send(ACCEPTED);
    return { send: (message) => socket.send(message), receive: () => inbox.next() };
  }

  async function answer(text: string): Promise<void> {
    state = 'called';
    clearTimeout(timer);
    const { json } = await calls.answer(text, gone.signal, admit);
    // An admitted caller may have a round's message under way, and dropping it could lose the answer.
    if ((state as string) === 'admitted') state = 'answered';
    socket.send(json);
    socket.close();
    timer = setTimeout(drop, timeoutMs).unref();
  }

  socket.on('message', (data: Buffer, isBinary) => {
    if (state === 'answered' || socket.readyState !== socket.OPEN) return;
    if (state === 'new' && !isBinary) void answer(data.toString());
    else if (state === 'admitted' && isBinary && inbox.admit(data.length)) inbox.push(new Uint8Array(data));
    else drop();
  });
  socket.on('error', drop).on('close', () => {
    clearTimeout(timer);
    gone.abort();
  });
}

export async function acceptBrowser(
  server: Server,
  peer: number,
  settings: Settings,
  calls: Calls,
): Promise<void> {
  const { WebSocketServer } = await import('ws').catch((cause) =>
    Promise.reject(missingDriver('ws', 8, cause)),
  );
  // Pongs to a caller who never reads would pile up here. From 8.21.1, `ws` itself bounds a message's fragments.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES, autoPong: false });
  server.on('upgrade', (request: IncomingMessage, stream: Duplex, head: Buffer) => {
    if (isWelcome(settings.clients, request.headers.host, request.headers.origin))
      sockets.handleUpgrade(request, stream, head, (socket) =>
        serve(socket, stream, peer, settings.timeoutMs, calls),
      );
    else
      stream
        .on('error', () => {})
        .end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
  });
}
