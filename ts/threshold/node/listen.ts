import { once } from 'node:events';
import type { AddressInfo, Server, Socket } from 'node:net';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Endpoint } from './options.ts';

/** On each of a party's two ports. */
const MAX_CONNECTIONS = 256;

export interface Listening {
  port: number;
  /** Drops every connection. */
  close(): Promise<void>;
}

export async function listen(server: Server, { host, port }: Endpoint): Promise<Listening> {
  const sockets = new Set<Socket>();
  server.maxConnections = MAX_CONNECTIONS;
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  server.on('tlsClientError', (_, socket: Socket) => socket.destroy());
  // A connection that cannot be accepted, for want of descriptors, must not end the process.
  server.on('error', () => {});
  await once(server.listen({ host, port }), 'listening').catch((cause: Error) => {
    throw new PqveilError('unavailable', `Cannot listen on port ${port} of ${host}: ${cause.message}`, {
      cause,
    });
  });
  return {
    port: (server.address() as AddressInfo).port,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        for (const socket of sockets) socket.destroy();
      }),
  };
}
