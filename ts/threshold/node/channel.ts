/** One request's messages to and from one peer. */
import type { Socket } from 'node:net';
import { PeerInbox } from '../peer-inbox.ts';
import { PeerLeft } from '../wire.ts';

const LENGTH_BYTES = 4;

export interface Channel {
  send(message: Uint8Array): void;
  receive(): Promise<Uint8Array>;
}

/** Splits a stream into messages, each of which follows its length. */
function readFrames(socket: Socket, inbox: PeerInbox): void {
  const header = Buffer.alloc(LENGTH_BYTES);
  let target: Buffer = header;
  let filled = 0;
  socket.on('data', (piece: Buffer) => {
    for (let offset = 0; offset < piece.length || filled === target.length; ) {
      const copied = piece.copy(target, filled, offset);
      offset += copied;
      filled += copied;
      if (filled < target.length) return;
      filled = 0;
      if (target !== header) inbox.push(target);
      else if (!inbox.admit(header.readUInt32BE())) return void socket.destroy();
      target = target === header ? Buffer.alloc(header.readUInt32BE()) : header;
    }
  });
}

/** A channel over a connection that may not be there yet. What is sent meanwhile waits for it. */
export function socketChannel(
  peer: number,
  connection: Promise<Socket>,
  end: AbortSignal,
  lingerMs: number,
): Channel {
  const inbox = new PeerInbox(peer);
  const whenConnected = (work: (socket: Socket) => void) =>
    void connection.then(work, (error) => inbox.fail(error));
  whenConnected((socket) => {
    const message = `Party ${peer} gave up, went down, or refused this party's certificate.`;
    const lost = () => inbox.fail(new PeerLeft('peer-unavailable', message, { peer }));
    if (socket.destroyed) return lost();
    readFrames(socket.setNoDelay().on('end', lost).on('close', lost), inbox);
  });
  end.addEventListener('abort', () =>
    whenConnected((socket) => {
      // The last messages must still arrive, and unread data would reset the connection.
      const timer = setTimeout(() => socket.destroy(), lingerMs).unref();
      socket.removeAllListeners('data').resume();
      socket.once('close', () => clearTimeout(timer)).end();
    }),
  );
  return {
    send: (message) =>
      whenConnected((socket) => {
        if (!socket.writable) return;
        const header = Buffer.alloc(LENGTH_BYTES);
        header.writeUInt32BE(message.length);
        socket.cork();
        socket.write(header);
        socket.write(message, () => message.fill(0));
        socket.uncork();
      }),
    receive: () => inbox.next(),
  };
}
