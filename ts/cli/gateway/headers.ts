/** Which headers cross the gateway, and those that it adds for the upstream. */
import type { IncomingHttpHeaders } from 'node:http';
import { COOKIE_PREFIX } from '../../session/wire.ts';

/** They concern one connection (RFC 9110, section 7.6.1), or trailers, which are not passed on. */
const OF_ONE_HOP = new Set([
  'connection',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
]);

const NOT_FROM_CLIENTS = new Set([
  // The gateway frames the body itself, and has answered any `Expect`.
  'content-length',
  'expect',
  // Some frameworks route by these in place of the path that the rules saw.
  'x-original-url',
  'x-rewrite-url',
  // CGI would make it HTTP_PROXY.
  'proxy',
]);

/** What the gateway has learned of a request. */
export interface Facts {
  access: 'public' | 'token' | 'credential' | 'session';
  /** The path of the rule that it passed. */
  rule: string;
  disclosed?: object | undefined;
  pseudonym?: string | undefined;
  tag?: string | undefined;
}

/** A copy without the headers of one connection, nor those that `isUnwanted`. */
export function endToEnd(
  headers: IncomingHttpHeaders,
  isUnwanted: (name: string) => boolean = () => false,
): IncomingHttpHeaders {
  const named = new Set(headers.connection?.toLowerCase().match(/[^\s,]+/g));
  const kept: IncomingHttpHeaders = {};
  for (const name in headers)
    if (!OF_ONE_HOP.has(name) && !named.has(name) && !isUnwanted(name)) kept[name] = headers[name];
  return kept;
}

/** CGI, WSGI and PHP read `a_b` and `a.b` as `a-b`. */
function isReserved(name: string): boolean {
  const read = name.replace(/[^a-z\d]/g, '-');
  return read.startsWith('pqveil-') || OF_ONE_HOP.has(read) || NOT_FROM_CLIENTS.has(read);
}

export const hasToken = ({ authorization = '' }: IncomingHttpHeaders) =>
  /(?:^|,)\s*privatetoken\b/i.test(authorization);

/** A session's pass admits whoever has it, so it stays out of the upstream's logs. */
function dropPasses(headers: IncomingHttpHeaders): void {
  if (!headers.cookie?.includes(COOKIE_PREFIX)) return;
  const others = headers.cookie.split(/; */).filter((pair) => !pair.includes(COOKIE_PREFIX));
  if (others.length > 0) headers.cookie = others.join('; ');
  else delete headers.cookie;
}

/** JSON in printable ASCII, which no value can break out of. An integer past 53 bits is a decimal string. */
function toHeaderJson(value: object): string {
  return JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? `${each}` : each)).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** All that the upstream gets, but for the body's framing. The gateway's own come last, so no client can remove one. */
export function headersForUpstream(sent: IncomingHttpHeaders, facts: Facts): IncomingHttpHeaders {
  const headers = endToEnd(sent, isReserved);
  if (hasToken(headers)) delete headers.authorization;
  dropPasses(headers);
  headers['pqveil-access'] = facts.access;
  headers['pqveil-rule'] = facts.rule;
  if (facts.disclosed) headers['pqveil-disclosed'] = toHeaderJson(facts.disclosed);
  if (facts.pseudonym) headers['pqveil-pseudonym'] = facts.pseudonym;
  if (facts.tag) headers['pqveil-tag'] = facts.tag;
  return headers;
}
