/** Node's request as a web `Request`. */
import type { IncomingMessage } from 'node:http';
import { PqveilError } from '../shared/checks/error.ts';
import { errorResponse } from '../shared/http/server.ts';
import { isHttp2 } from './exchange.ts';

/** Each lives as long as Node's. Were one collected, a signal that its handler kept would never abort. */
const requests = new WeakMap<IncomingMessage, Request>();

/** Those whose body middleware has read from, and put back. */
const rewound = new WeakSet<IncomingMessage>();

/** @internal */
export function markRewound(incoming: IncomingMessage): void {
  rewound.add(incoming);
}

/** @internal */
export function checkUnread(incoming: IncomingMessage): void {
  if (rewound.has(incoming) ? incoming.readableEnded : incoming.readableDidRead)
    throw new PqveilError('invalid-argument', 'The body has been read. Mount this before any body parser.');
}

/** @internal The answer to a request that `toRequest()` refuses. */
export function badRequest(): Response {
  return errorResponse(new PqveilError('malformed', 'The method, the Host or the URL is not valid.'), 400);
}

/**
 * @internal Throws if the method, the host or the target is one that a `Request` cannot have. The `parts` replace those
 * of `incoming`.
 */
export function toRequest(
  incoming: IncomingMessage,
  signal: AbortSignal,
  parts: { method?: string; headers?: Headers; body?: ReadableStream<Uint8Array> } = {},
): Request {
  const { method = incoming.method ?? 'GET', headers = headersOf(incoming), body } = parts;
  const content =
    method === 'GET' || method === 'HEAD' ? {} : { body: body ?? bodyOf(incoming), duplex: 'half' };
  const request = new Request(urlOf(incoming, headers.get('host') ?? 'localhost'), {
    method,
    headers,
    signal,
    ...content,
  });
  requests.set(incoming, request);
  return request;
}

/** @internal HTTP/2 has the request's line as headers that begin with a colon, and may send each cookie apart. */
export function headersOf({ rawHeaders, headers: joined }: IncomingMessage): Headers {
  const headers = new Headers();
  for (let index = 0; index < rawHeaders.length; index += 2)
    if (!rawHeaders[index].startsWith(':')) headers.append(rawHeaders[index], rawHeaders[index + 1]);
  const { ':authority': authority, cookie } = joined;
  if (authority) headers.set('host', String(authority));
  if (cookie) headers.set('cookie', cookie);
  return headers;
}

function urlOf(incoming: IncomingMessage & { originalUrl?: string }, host: string): string {
  // Express cuts the mount point from `url`.
  const target = incoming.originalUrl ?? incoming.url ?? '/';
  if (/^https?:\/\//i.test(target)) return target;
  // A host such as "a/b?" would change the path that the handler sees.
  if (!target.startsWith('/') || !/^[^\s/\\?#@]+$/.test(host)) throw new TypeError('Invalid URL');
  return `${'encrypted' in incoming.socket ? 'https' : 'http'}://${host}${target}`;
}

/** Reads only on demand. Unlike `Readable.toWeb()`, cancelling it leaves the socket open for the response. */
function bodyOf(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const pieces = incoming.iterator({ destroyOnReturn: false });
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (!done) controller.enqueue(new Uint8Array(value));
      // Under HTTP/2, a body that was cut off ends as a whole one does.
      else if (isHttp2(incoming) && incoming.aborted) controller.error(new Error('The request was cut off.'));
      else controller.close();
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}
