// Servers on loopback that last for one test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { toNodeListener } from 'pqveil/node';
import { createClient, createIssuer, createOrigin } from 'pqveil/privacy-pass';
import { onTestFinished, vi } from 'vitest';
import { findNginx } from '../../../scripts/setup/nginx.js';
import { memoryStore } from './deployment.js';

export async function listen(listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  return { server, host, url: `http://${host}` };
}

export const serve = (handler) => listen(toNodeListener(handler));

/** An issuer, an origin and a client that all meet at `host`. */
export function partiesAt(host, key) {
  const keys = [{ publicKey: key.publicKey }];
  return {
    issuer: createIssuer({ keys: [{ key }], authorize: () => true }),
    origin: createOrigin({ issuerName: host, originNames: [host], keys, spentTokens: memoryStore() }),
    client: (options) =>
      createClient({ issuers: [{ url: `http://${host}`, trustDirectory: true }], batchSize: 2, ...options }),
  };
}

/** Serves the issuer, with `protect(handler)` at every other path. */
export function mount(server, { issuer, origin }, handler) {
  const site = origin.protect(handler);
  const route = (request) => (/\/(\.well-known|token-request)/.test(request.url) ? issuer : site)(request);
  server.on('request', toNodeListener(route));
}

/** nginx in front of `upstream`. Every limit is the default. `location` has more directives, and the cache `pages`. */
export async function startNginx(upstream, location = '') {
  const program = findNginx();
  if (!program) throw new Error('nginx was not found. Run `npm run setup`, or set PQVEIL_NGINX.');
  const { server, host, url } = await listen();
  await once(server.close(), 'close');
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-nginx-'));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    join(folder, 'nginx.conf'),
    `${userInfo().uid === 0 ? 'user root;' : ''} daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(' ')} proxy_cache_path pages keys_zone=pages:1m;
    server { listen ${host}; location / { proxy_pass ${upstream}; ${location} } } }`,
  );
  const child = spawn(program, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
    rmSync(folder, { recursive: true });
  });
  // It writes this file once it listens.
  const isReady = () =>
    existsSync(join(folder, 'nginx.pid')) || Promise.reject(new Error(`nginx did not start: ${log}`));
  await vi.waitFor(isReady, { timeout: 30_000 });
  return { host, url };
}
