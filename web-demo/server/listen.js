import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';

/**
 * Serves `app` on loopback only: the demo's issuer signs for anyone who asks.
 * @param {Pick<import('hono').Hono, 'fetch'>} app
 * @param {number} port
 */
export async function listen(app, port) {
  const server = createServer(getRequestListener(app.fetch)).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
