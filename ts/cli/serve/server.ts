/** What the `serve` commands share: listening, being watched, and stopping without cutting a request short. */
import { createServer, type RequestListener } from 'node:http';
import { isInForce, type KeyPeriod, unexpired } from '../../shared/keys/schedule.ts';
import { integer } from '../arguments.ts';
import type { Output, Values } from '../command.ts';
import { ADMIN_FLAGS, adminAddressOf, adminLine, type Checks, startAdmin } from './admin.ts';
import { CORS_FLAGS, corsOf, withCors } from './cors.ts';
import { listen } from './listen.ts';
import { Metrics } from './metrics.ts';
import { withMetrics } from './traffic.ts';

/** Under the ten seconds that Docker allows before it kills. */
const GRACE_MS = 8000;
/** Room for a token of 256 KiB in base64url. Node's default has none for the larger ones. */
const MAX_HEADER_BYTES = 384 << 10;

export const serverFlags = (port: number) =>
  ({
    host: { value: 'ADDRESS', help: 'Where to listen (default: 127.0.0.1)' },
    port: { value: 'N', help: `The port, or 0 for any free one (default: ${port})` },
    ...CORS_FLAGS,
    ...ADMIN_FLAGS,
  }) as const;

export function serverSettings(flags: Values<ReturnType<typeof serverFlags>>, defaultPort: number) {
  const port = integer('port', flags.port, 0, 65_535) ?? defaultPort;
  const address = { host: flags.host ?? '127.0.0.1', port };
  return { address, cors: corsOf(flags), admin: adminAddressOf(flags) };
}

/** What a command serves. */
export interface Service {
  listener: RequestListener;
  /** It is ready while one of these is in force, and all of its `checks` pass. */
  keys(): KeyPeriod[] | Promise<KeyPeriod[]>;
  checks?: Checks;
  metrics?: Metrics;
  /** What its pool verifies with, if it has one. */
  engine?: string;
}

/**
 * A client may send requests without waiting for their answers. Each then starts only once it has the connection, since
 * Node never says that a waiting one was dropped, and its token would be spent for nothing.
 */
function inTurn(listener: RequestListener): RequestListener {
  return (incoming, outgoing) => {
    if (outgoing.socket) listener(incoming, outgoing);
    else outgoing.once('socket', () => process.nextTick(listener, incoming, outgoing));
  };
}

/** Resolves after SIGTERM or SIGINT, once the requests under way are answered. */
export async function serve(
  { listener, keys, checks, engine, metrics = new Metrics() }: Service,
  { address, cors, admin }: ReturnType<typeof serverSettings>,
  output: Output,
): Promise<void> {
  const shared = cors ? withCors(listener, cors) : listener;
  const counted = admin ? withMetrics(shared, metrics) : shared;
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES }, inTurn(counted));
  const needs = {
    listening: () => server.listening,
    keys: async () => unexpired(await keys()).some(isInForce),
    ...checks,
  };
  const adminUrl = await startAdmin(admin, { checks: needs, metrics }, output);
  const url = await listen(server, address, output);
  const stopped = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const engineLine = engine ? `\nVerifying with the engine ${engine}` : '';
  output.result({ url, adminUrl, engine }, `Listening on ${url}${adminLine(adminUrl)}${engineLine}`);

  await stopped;
  // close() ends only the connections that are idle at that moment.
  setInterval(() => server.closeIdleConnections(), 50).unref();
  setTimeout(() => server.closeAllConnections(), GRACE_MS).unref();
  await new Promise((resolve) => server.close(resolve));
}
