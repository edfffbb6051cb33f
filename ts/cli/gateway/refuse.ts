import type { ServerResponse } from 'node:http';
import type { PqveilErrorCode } from '../../shared/checks/error.ts';
import { NO_STORE } from '../../shared/http/server.ts';

/** The gateway's own answers: a status, and the code and the message of the library's JSON. */
const REFUSALS = {
  target: [400, 'malformed', 'The target must be a path that begins with a slash, with no fragment.'],
  ambiguous: [400, 'malformed', 'Servers read this path in different ways. Send it in its plain spelling.'],
  long: [414, 'too-large', 'The path is too long.'],
  failed: [500, 'internal', 'The server failed.'],
  coding: [501, 'malformed', 'The only transfer coding that passes here is chunked.'],
  websocket: [501, 'http-error', 'WebSockets do not pass through this gateway.'],
  broken: [502, 'http-error', 'The site gave no valid answer.'],
  down: [503, 'unavailable', 'The site is down, and nothing has been spent. Try again shortly.'],
  silent: [504, 'http-error', 'The site did not answer in time.'],
} as const satisfies Record<string, [number, PqveilErrorCode, string]>;

export type Refusal = keyof typeof REFUSALS;

export function refuse(outgoing: ServerResponse, refusal: Refusal): void {
  if (outgoing.headersSent) return void outgoing.destroy();
  const [status, code, message] = REFUSALS[refusal];
  const retryAfter = status === 503 ? 1 : undefined;
  if (retryAfter) outgoing.setHeader('retry-after', retryAfter);
  outgoing.writeHead(status, { ...NO_STORE, 'content-type': 'application/json' });
  outgoing.end(JSON.stringify({ code, message, retryAfter }));
  // The client may read no answer until it has sent its whole body.
  outgoing.req.unpipe().resume();
}
