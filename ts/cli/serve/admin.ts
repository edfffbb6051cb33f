/**
 * Health, readiness and metrics, on a port of their own. On the public one they would hide an upstream's paths, and a
 * proxy that asks the verifier about `/healthz` would take the 200 for a valid token.
 */
import { createServer } from 'node:http';
import { toNodeListener } from '../../node/index.ts';
import { NO_STORE } from '../../shared/http/server.ts';
import { integer } from '../arguments.ts';
import type { Output, Values } from '../command.ts';
import { usage } from '../errors.ts';
import { type Address, listen } from './listen.ts';
import { METRICS_TYPE, type Metrics } from './metrics.ts';

export const ADMIN_FLAGS = {
  'admin-port': { value: 'N', help: 'Serve /healthz, /readyz and /metrics on this port (default: nowhere)' },
  'admin-host': {
    value: 'ADDRESS',
    help: 'Where that port listens (default: 127.0.0.1, whatever --host is)',
  },
} as const;

/** What a server needs, by name. Each fails by throwing, or by giving `false`. */
export type Checks = Record<string, () => unknown>;

export function adminAddressOf(flags: Values<typeof ADMIN_FLAGS>): Address | undefined {
  const port = integer('admin-port', flags['admin-port'], 0, 65_535);
  if (port !== undefined) return { host: flags['admin-host'] ?? '127.0.0.1', port };
  if (flags['admin-host']) throw usage('--admin-host needs --admin-port.');
  return undefined;
}

async function passes(check: Checks[string]): Promise<boolean> {
  try {
    return (await check()) !== false;
  } catch {
    return false;
  }
}

async function readiness(checks: Checks): Promise<Response> {
  const results = await Promise.all(Object.values(checks).map(passes));
  const failing = Object.keys(checks).filter((_, index) => !results[index]);
  const ready = failing.length === 0;
  return Response.json({ ready, failing }, { status: ready ? 200 : 503, headers: NO_STORE });
}

function addProcessMetrics(metrics: Metrics): void {
  metrics.sampled('process_resident_memory_bytes', 'gauge', 'Resident memory.', process.memoryUsage.rss);
  metrics.sampled('process_cpu_seconds_total', 'counter', 'Time that all threads have run.', () => {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1e6;
  });
}

/** Gives its URL, unless there is no `address`. It serves until the process ends, and does not keep that alive. */
export async function startAdmin(
  address: Address | undefined,
  { checks, metrics }: { checks: Checks; metrics: Metrics },
  output: Output,
): Promise<string | undefined> {
  if (!address) return undefined;
  addProcessMetrics(metrics);
  function answer({ url }: Request): Response | Promise<Response> {
    switch (new URL(url).pathname) {
      case '/healthz':
        return Response.json({ alive: true }, { headers: NO_STORE });
      case '/readyz':
        return readiness(checks);
      case '/metrics':
        return new Response(metrics.toText(), { headers: { ...NO_STORE, 'content-type': METRICS_TYPE } });
      default:
        return new Response('This port has /healthz, /readyz and /metrics.\n', { status: 404 });
    }
  }
  return listen(createServer(toNodeListener(answer, { onError: output.warn })).unref(), address, output);
}

/** What follows a server's first line. */
export const adminLine = (url: string | undefined) =>
  url ? `\nHealth, readiness and metrics are on ${url}` : '';
