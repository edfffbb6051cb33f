/** Lets pages on other origins call a server. A preflight has no token, so it is answered here and goes no further. */
import type { RequestListener, ServerResponse } from 'node:http';
import { beforeHead } from '../../express/before-head.ts';
import type { Values } from '../command.ts';
import { usage } from '../errors.ts';

export const CORS_FLAGS = {
  'cors-origin': {
    value: 'ORIGIN',
    multiple: true,
    help: 'Let pages on this origin call, or on any with "*"; may be repeated',
  },
  'cors-credentials': { help: 'Let those pages send cookies' },
} as const;

export interface Cors {
  origins: string[];
  hasCredentials: boolean;
}

/** With cookies, browsers take `*` for a name, so the two that clients need are spelled out. */
const EXPOSED = 'www-authenticate, retry-after, *';
const PREFLIGHT_SECONDS = '600';

/** Browsers send an origin in one spelling, so no other would ever match. */
export function checkPageOrigin(origin: string): string {
  if (URL.canParse(origin) && new URL(origin).origin === origin && !origin.includes('*')) return origin;
  throw usage(`--cors-origin must be like https://app.example, with no slash at the end, not "${origin}".`);
}

export function corsOf(flags: Values<typeof CORS_FLAGS>): Cors | undefined {
  const origins = flags['cors-origin']?.map((origin) => (origin === '*' ? origin : checkPageOrigin(origin)));
  const hasCredentials = flags['cors-credentials'] === true;
  if (hasCredentials && (!origins || origins.includes('*')))
    throw usage('--cors-credentials lets pages act as their visitors, so name each with --cors-origin.');
  return origins && { origins, hasCredentials };
}

function allow(
  outgoing: ServerResponse,
  origin: string | undefined,
  { origins, hasCredentials }: Cors,
): void {
  // What is open to all stays so, and one copy of the issuer's directory serves everybody from a cache.
  const isOpen =
    origins.includes('*') || (!hasCredentials && outgoing.getHeader('access-control-allow-origin') === '*');
  if (!isOpen) outgoing.appendHeader('vary', 'Origin');
  if (!isOpen && !origins.includes(origin ?? '')) return;
  outgoing.setHeader('access-control-allow-origin', isOpen ? '*' : (origin as string));
  outgoing.appendHeader('access-control-expose-headers', EXPOSED);
  if (hasCredentials) outgoing.setHeader('access-control-allow-credentials', 'true');
  else outgoing.removeHeader('access-control-allow-credentials');
}

export function withCors(listener: RequestListener, cors: Cors): RequestListener {
  const isListed = (origin: string) => cors.origins.includes('*') || cors.origins.includes(origin);
  return (incoming, outgoing) => {
    const { origin, 'access-control-request-method': method } = incoming.headers;
    beforeHead(outgoing, () => allow(outgoing, origin, cors));
    if (incoming.method !== 'OPTIONS' || !method || !origin || !isListed(origin))
      return listener(incoming, outgoing);
    outgoing.writeHead(204, {
      'access-control-allow-methods': method,
      'access-control-allow-headers': incoming.headers['access-control-request-headers'] ?? '',
      'access-control-max-age': PREFLIGHT_SECONDS,
    });
    outgoing.end();
  };
}
