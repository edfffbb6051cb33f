import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';

/** Loopback only: the demo's issuer signs for anyone who asks. */
export const HOST = '127.0.0.1';
/** 0 picks a free one. */
export const PORT = process.env.PORT || '8420';

/**
 * @param {Pick<import('hono').Hono, 'fetch'>} app
 * @param {number} port
 */
export async function listen(app, port) {
  const server = createServer(getRequestListener(app.fetch)).listen(port, HOST);
  await once(server, 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://${HOST}:${address.port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
