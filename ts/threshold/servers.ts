/** Where a caller finds the parties. */
import { invalid, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkNotAborted, milliseconds, optionalSignal } from '../shared/checks/signal.ts';
import { MAX_PARTIES } from './members.ts';
import { MAX_CREDENTIAL_LENGTH } from './wire.ts';

/** How a caller reaches one party's server. */
export interface PartyAddress {
  /** The server's address for callers. */
  url: string | URL;
  /** For this server alone: it could show the credential to any other that takes it. */
  credential: string;
}

/** Checked addresses, by the parties' indices. */
export type Servers = Map<number, { url: string; credential: string }>;

/** What every call to the servers is made with. */
export interface Caller {
  servers: Servers;
  timeoutMs: number;
  signal: AbortSignal | undefined;
}

export function addressOf(servers: Servers, index: number): { url: string; credential: string } {
  const address = servers.get(index);
  if (address) return address;
  throw new PqveilError('invalid-argument', `Party ${index} must take part. Add it to the servers.`);
}

/** Takes a URL's hostname, or an address to listen on. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/.test(host);
}

/** Whether `text` is a page's origin, as a browser spells it in `Origin`. */
export function isOrigin(text: unknown): boolean {
  return typeof text === 'string' && URL.canParse(text) && new URL(text).origin === text;
}

function checkUrl(name: string, value: string | URL, scheme: 'http' | 'ws'): string {
  const text = value instanceof URL ? value.href : string(name, value);
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (
    !url ||
    !/^(http|ws)s?:$/.test(url.protocol) ||
    url.username ||
    url.password ||
    url.search ||
    url.hash
  ) {
    const message = `${name} must be like https://party.example:8443, with no password, query or fragment.`;
    throw new PqveilError('invalid-argument', message);
  }
  if (/^(https|wss):$/.test(url.protocol) || isLoopback(url.hostname))
    return url.href.replace(/^(http|ws)/, scheme);
  throw new PqveilError(
    'invalid-argument',
    `${name} is neither encrypted nor on loopback. Use ${scheme}s://.`,
  );
}

/** A server that learns what another accepts can call it, and two servers' shares give a key. */
function checkDistinct(values: (string | undefined)[], field: string): void {
  const repeat = values.findIndex((value, index) => value !== undefined && values.indexOf(value) < index);
  if (repeat < 0) return;
  throw new PqveilError(
    'invalid-argument',
    `servers[${values.indexOf(values[repeat])}] and servers[${repeat}] have the same ${field}, so one server could call another in your name. Give each its own.`,
  );
}

/** A caller who plays the party `own` leaves that place out of the list, and calls by WebSocket. */
function checkServers(servers: readonly (PartyAddress | null)[], own?: number): Servers {
  if (!Array.isArray(servers)) throw invalid('servers', 'an array', servers);
  const [scheme, played] = own === undefined ? (['http', 0] as const) : (['ws', 1] as const);
  const [fewest, most] = [3 - played, MAX_PARTIES - played];
  if (servers.length > most || servers.filter((server) => server !== null).length < fewest)
    throw new PqveilError(
      'invalid-argument',
      `Pass ${fewest} to ${most} servers, in the order of their indices.`,
    );
  const checked = Array.from(servers, (server: PartyAddress | null, index) => {
    if (server === null) return undefined;
    const name = `servers[${index}]`;
    const { url, credential } = named(name, server, ['url', 'credential']);
    return {
      url: checkUrl(`${name}.url`, url, scheme),
      credential: string(`${name}.credential`, credential, MAX_CREDENTIAL_LENGTH),
    };
  });
  for (const field of ['url', 'credential'] as const)
    checkDistinct(
      checked.map((server) => server?.[field]),
      field,
    );
  const indexAt = (place: number) => place + Number(place >= (own ?? MAX_PARTIES));
  return new Map(checked.flatMap((server, place) => (server ? [[indexAt(place), server] as const] : [])));
}

export function checkCaller(
  options: {
    servers: readonly (PartyAddress | null)[];
    timeoutMs?: number | undefined;
    signal?: AbortSignal | undefined;
  },
  defaultTimeoutMs: number,
  own?: number,
): Caller {
  const servers = checkServers(options.servers, own);
  const timeoutMs = milliseconds('timeoutMs', options.timeoutMs ?? defaultTimeoutMs);
  const signal = optionalSignal(options.signal);
  checkNotAborted(signal);
  return { servers, timeoutMs, signal };
}
