// A load generator that takes next to nothing from the server's cores: requests are bytes made beforehand.

import { once } from 'node:events';
import { connect } from 'node:net';
import { carry } from '../../stores/support/tokens.js';

const CONNECTIONS = 16;

export function toRequest(token) {
  const { headers, body } = carry(token);
  const lines = Object.entries({ host: 'site.example', ...headers, 'content-length': body.length });
  const head = ['POST / HTTP/1.1', ...lines.map((line) => line.join(': '))].join('\r\n');
  return Buffer.concat([Buffer.from(`${head}\r\n\r\n`), body]);
}

/** Sends every request, and throws unless all are accepted. */
export async function sendAll({ port }, requests) {
  const unsent = requests.values();
  async function client() {
    const socket = connect({ host: '127.0.0.1', port, noDelay: true }).setEncoding('latin1');
    socket.on('end', () => socket.destroy(new Error('The origin closed a connection.')));
    try {
      for (const request of unsent) {
        socket.write(request);
        let head = '';
        while (!head.includes('\r\n\r\n')) head += (await once(socket, 'data'))[0];
        if (!head.startsWith('HTTP/1.1 204')) throw new Error(`A valid token was refused:\n${head}`);
      }
    } finally {
      socket.destroy();
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, client));
}
