/** One request's way through the gateway: its rule, its guard, and then the upstream. */
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { beforeHead } from '../../express/before-head.ts';
import { type ExpressMiddleware, type Guard, protect } from '../../express/index.ts';
import { UNWRAPS } from '../../privacy-pass/receipt.ts';
import { envelopeOf, takeToken } from '../../privacy-pass/transport.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { errorResponse } from '../../shared/http/server.ts';
import type { Metrics } from '../serve/metrics.ts';
import type { Guards } from './guards.ts';
import { type Facts, hasToken } from './headers.ts';
import { PAGES_FOLDER } from './pages.ts';
import { type Refusal, refuse } from './refuse.ts';
import { type Rule, ruleFor } from './rules.ts';
import type { Upstream } from './upstream.ts';

export interface GatewayParts extends Guards {
  rules: Rule[];
  access: 'token' | 'credential';
  upstream: Upstream;
  metrics: Metrics;
  onError(error: unknown): void;
}

/** A request without a token has nothing to lose, so it can do with older news of the upstream. */
const STALE_MS = 1000;
/** As in nginx. The time to normalise Unicode can grow with the square of the length. */
const MAX_PATH_LENGTH = 8192;

/** For a token that is sent to a public path. It is taken off the request, and not spent. */
const unwrapping: Guard = {
  async check(request) {
    if (!envelopeOf(request) || (await takeToken(request).catch(() => undefined)))
      return { ok: true, request, respond: (same) => same };
    return {
      ok: false,
      response: errorResponse(new PqveilError('malformed', 'The token is malformed.'), 400),
    };
  },
};

/** What no rule lets through. It is found before anything is spent. */
function flawOf({ url = '', headers }: IncomingMessage): Refusal | undefined {
  if (!url.startsWith('/') || url.includes('#')) return 'target';
  if ((headers['transfer-encoding']?.toLowerCase() ?? 'chunked') !== 'chunked') return 'coding';
  return /\bwebsocket\b/i.test(headers.upgrade ?? '') ? 'websocket' : undefined;
}

export function createGateway(parts: GatewayParts): RequestListener {
  const { rules, guards, assets, upstream, metrics, onError } = parts;
  // It needs nothing of Express. It leaves Node's request as the client made it, and adds the receipt to any response.
  const middleware = new Map(rules.map((rule) => [rule, protect(guards.get(rule) ?? unwrapping)]));
  const count = metrics.counter('pqveil_forwarded_total', 'Requests passed to the upstream.', 'access', [
    'public',
    'token',
    'credential',
    'session',
  ]);

  function forward(incoming: IncomingMessage, outgoing: ServerResponse, rule: Rule): void {
    if (outgoing.destroyed) return;
    const learned = (outgoing as { locals?: { pqveil?: Partial<Facts> & { inSession?: true } } }).locals
      ?.pqveil;
    const access = rule.isPublic ? 'public' : learned?.inSession ? 'session' : parts.access;
    count(access);
    upstream.forward(incoming, outgoing, { ...learned, access, rule: rule.path || '/' });
  }

  async function handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const flaw = flawOf(incoming);
    if (flaw) return refuse(outgoing, flaw);
    const [path] = (incoming.url as string).split('?', 1);
    if (path.length > MAX_PATH_LENGTH) return refuse(outgoing, 'long');
    if (assets && path.startsWith(PAGES_FOLDER)) return assets(incoming, outgoing);
    const rule = ruleFor(rules, path);
    if (!rule) return refuse(outgoing, 'ambiguous');
    const isPaying = hasToken(incoming.headers);
    if (rule.isPublic && !isPaying) return forward(incoming, outgoing, rule);
    // A spent token cannot be given back, so none is taken or asked for while the upstream is down.
    if (!(await upstream.isUp(isPaying ? 0 : STALE_MS))) return refuse(outgoing, 'down');
    const admit = middleware.get(rule) as ExpressMiddleware;
    // A refusal is answered there, and then this promise is dropped unsettled.
    await new Promise<void>((resolve, reject) =>
      admit(incoming, outgoing, (error) => (error ? reject(error) : resolve())),
    );
    if (isPaying && !rule.isPublic && parts.access === 'token')
      beforeHead(outgoing, () => outgoing.appendHeader('cache-control', UNWRAPS));
    forward(incoming, outgoing, rule);
  }

  return (incoming, outgoing) =>
    void handle(incoming, outgoing).catch((error) => {
      if (outgoing.destroyed) return;
      onError(error);
      refuse(outgoing, 'failed');
    });
}
