import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Output } from '../command.ts';
import { CommandError, reasonOf } from '../errors.ts';

export interface Address {
  host: string;
  port: number;
}

/** Gives the server's URL. */
export async function listen(server: Server, address: Address, output: Output): Promise<string> {
  await once(server.listen(address), 'listening').catch((error) => {
    throw new CommandError(
      'listen-failed',
      `Cannot listen on ${address.host}, port ${address.port}: ${reasonOf(error)}.`,
    );
  });
  server.on('error', output.warn);
  const { address: host, family, port } = server.address() as AddressInfo;
  return `http://${family === 'IPv6' ? `[${host}]` : host}:${port}`;
}
