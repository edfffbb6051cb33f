/** Passes an admitted request to the back end, and its response back. Both bodies are piped. */
import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { createProxyServer } from 'httpxy';
import { duration } from '../arguments.ts';
import type { Output, Values } from '../command.ts';
import { CommandError, reasonOf, usage } from '../errors.ts';
import type { Metrics } from '../serve/metrics.ts';
import { Connections } from './connections.ts';
import { endToEnd, type Facts, headersForUpstream } from './headers.ts';
import { refuse } from './refuse.ts';

export const UPSTREAM_FLAGS = {
  upstream: { value: 'URL', required: true, help: 'The back end, like http://127.0.0.1:3000' },
  'upstream-timeout': {
    value: 'DURATION',
    help: 'How long it may be silent before it answers (default: 60s)',
  },
  'rewrite-host': { help: "Send it its own name as Host, and not the client's" },
} as const;

const DAY_MS = 86_400_000;

export function upstreamSettings(flags: Values<typeof UPSTREAM_FLAGS>) {
  const url = URL.canParse(flags.upstream) ? new URL(flags.upstream) : undefined;
  // Under a path, a request with dot segments could reach what is beside it.
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`)
    throw usage('--upstream must be like http://127.0.0.1:3000, with no path, query or password.');
  const timeoutMs = duration('upstream-timeout', flags['upstream-timeout'] ?? '60s');
  if (timeoutMs === 0 || timeoutMs > DAY_MS) throw usage('--upstream-timeout must be from 1s to 1d.');
  return { url, timeoutMs, changeOrigin: flags['rewrite-host'] === true };
}

export interface Upstream {
  isUp: Connections['isUp'];
  forward(incoming: IncomingMessage, outgoing: ServerResponse, facts: Facts): void;
}

/** How the body is delimited, or `undefined` if none is to be sent. */
function framingOf({ method, headers }: IncomingMessage, { access }: Facts) {
  // A showing covers a request's body, but not that of a GET.
  if (access === 'credential' && (method === 'GET' || method === 'HEAD')) return undefined;
  if (headers['transfer-encoding']) return { 'transfer-encoding': 'chunked' };
  const length = headers['content-length'];
  return length === undefined ? undefined : { 'content-length': length };
}

/** Leaves of a response only what Node can send on, and what is true of the client's connection. */
function prepare(response: IncomingMessage, outgoing: ServerResponse): void {
  const isChunked = response.headers['content-length'] === undefined;
  response.headers = endToEnd(response.headers);
  response.headers.connection = outgoing.shouldKeepAlive ? 'keep-alive' : 'close';
  response.statusMessage = '';
  if ((response.statusCode ?? 0) < 200) response.statusCode = 502;
  // Node holds a head back until the body begins, which for a stream of events may be much later.
  if (isChunked) setImmediate(() => outgoing.headersSent || outgoing.flushHeaders());
}

export function connectUpstream(
  { url, timeoutMs, changeOrigin }: ReturnType<typeof upstreamSettings>,
  metrics: Metrics,
  output: Output,
): Upstream {
  const warn = (what: string, cause: unknown) =>
    output.warn(new CommandError('unavailable', `The upstream ${url.origin} ${what}: ${reasonOf(cause)}.`));
  const connections = new Connections(url, (failure) =>
    failure ? warn('is down', failure) : output.advise(`The upstream ${url.origin} is back.`),
  );
  const countFailure = metrics.counter(
    'pqveil_upstream_failures_total',
    'Forwarded requests that got no answer.',
    'reason',
    ['broken', 'silent'],
  );
  const proxy = createProxyServer({
    target: url,
    agent: connections.agent,
    changeOrigin,
    prependPath: false,
  });

  function watch(request: ClientRequest, outgoing: ServerResponse): void {
    let isSettled = false;
    function fail(reason: 'broken' | 'silent', cause: unknown): void {
      if (isSettled || outgoing.destroyed) return;
      isSettled = true;
      countFailure(reason);
      warn('failed a request', cause);
      refuse(outgoing, reason);
      request.destroy();
    }
    request.setTimeout(timeoutMs, () => fail('silent', 'no answer in time'));
    request.on('error', (error) => fail('broken', error));
    // Node reports no error for a switch of protocols that was not asked for.
    request.on('close', () => isSettled || fail('broken', 'no answer'));
    request.prependListener('response', (response) => {
      isSettled = true;
      request.setTimeout(0);
      prepare(response, outgoing);
    });
  }
  proxy.on('proxyReq', (request, _, outgoing) => watch(request, outgoing as ServerResponse));
  // Before a response `watch()` answers an error, and after its start the library cuts the client's connection.
  proxy.on('error', () => {});

  return {
    isUp: (maxAgeMs) => connections.isUp(maxAgeMs),
    forward(incoming, outgoing, facts) {
      const framing = framingOf(incoming, facts);
      incoming.headers = Object.assign(headersForUpstream(incoming.headers, facts), framing);
      // Bytes may follow the token of a GET. Sent without framing, they would be a second request to the upstream.
      const buffer =
        framing || (incoming.complete && incoming.readableLength === 0) ? incoming : Readable.from([]);
      proxy.web(incoming, outgoing, { buffer }).catch(() => outgoing.destroy());
    },
  };
}
