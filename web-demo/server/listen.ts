import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';

/** Loopback only: the demo's issuer signs for anyone who asks. */
export const HOST = '127.0.0.1';
/** 0 picks a free one. */
export const PORT = process.env.PORT || '8420';

export interface Listener {
  url: string;
  close(): Promise<void>;
}

export async function listen(
  app: { fetch: Parameters<typeof getRequestListener>[0] },
  port: number,
): Promise<Listener> {
  const server = createServer(getRequestListener(app.fetch)).listen(port, HOST);
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  return {
    url: `http://${HOST}:${address.port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
