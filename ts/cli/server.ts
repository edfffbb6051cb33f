/** What the `serve` commands share: listening, and stopping without cutting a request short. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toNodeListener } from '../node/index.ts';
import type { Handler } from '../shared/http/http.ts';
import { integer } from './arguments.ts';
import type { Output, Values } from './command.ts';
import { CommandError, reasonOf } from './errors.ts';

/** Under the ten seconds that Docker allows before it kills. */
const GRACE_MS = 8000;
/** Room for a token of 256 KiB in base64url. Node's default has none for the larger ones. */
const MAX_HEADER_BYTES = 384 << 10;

export const addressFlags = (port: number) =>
  ({
    host: { value: 'ADDRESS', help: 'Where to listen (default: 127.0.0.1)' },
    port: { value: 'N', help: `The port, or 0 for any free one (default: ${port})` },
  }) as const;

export function addressOf(flags: Values<ReturnType<typeof addressFlags>>, defaultPort: number) {
  return { host: flags.host ?? '127.0.0.1', port: integer('port', flags.port, 0, 65_535) ?? defaultPort };
}

/** Resolves after SIGTERM or SIGINT, once the requests under way are answered. */
export async function serve(
  handler: Handler,
  address: { host: string; port: number },
  output: Output,
): Promise<void> {
  const server = createServer(
    { maxHeaderSize: MAX_HEADER_BYTES },
    toNodeListener(handler, { onError: output.warn }),
  );
  await once(server.listen(address), 'listening').catch((error) => {
    throw new CommandError(
      'listen-failed',
      `Cannot listen on ${address.host}, port ${address.port}: ${reasonOf(error)}.`,
    );
  });
  server.on('error', output.warn);
  const stopped = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  const { address: host, family, port } = server.address() as AddressInfo;
  const url = `http://${family === 'IPv6' ? `[${host}]` : host}:${port}`;
  output.result({ url }, `Listening on ${url}`);

  await stopped;
  // close() ends only the connections that are idle at that moment.
  setInterval(() => server.closeIdleConnections(), 50).unref();
  setTimeout(() => server.closeAllConnections(), GRACE_MS).unref();
  await new Promise((resolve) => server.close(resolve));
}
