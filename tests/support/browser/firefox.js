// Keeping Firefox from calling its home services.
import { once } from 'node:events';
import { createServer } from 'node:http';

/** A proxy that refuses everything, and ends with this process. */
async function startDeadEnd() {
  const server = createServer((_, response) => response.writeHead(403).end());
  server.on('connection', (socket) => socket.unref());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return /** @type {import('node:net').AddressInfo} */ (server.address()).port;
}

/** Firefox has too many services to name them all, so whatever is not for loopback also goes to a dead end. */
export async function offlinePreferences() {
  const port = await startDeadEnd();
  return {
    'app.normandy.enabled': false,
    'app.update.disabledForTesting': true,
    'datareporting.healthreport.uploadEnabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
    'extensions.update.enabled': false,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.dns.disablePrefetch': true,
    'network.proxy.allow_bypass': false,
    'network.proxy.failover_direct': false,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': port,
    'network.proxy.type': 1,
    'network.trr.mode': 5,
    'toolkit.telemetry.unified': false,
  };
}
