/** Addresses, as flags and configuration files spell them. */

import { isLoopback } from '../../threshold/servers.ts';

export interface Address {
  host: string;
  port: number;
}

export const PEER_FORM = 'HOST:PORT, like a.example:8790, the word browser, or none';
export const CLIENTS_FORM = 'a URL with no path, like https://a.example:8793, or http:// on loopback';

function parseUrl(text: string): URL | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const isBare = url && url.href.replace(/\/$/, '') === `${url.protocol}//${url.host}`;
  return isBare && url.port !== '0' ? url : undefined;
}

const hostOf = (url: URL) => url.hostname.replace(/^\[|\]$/g, '');

export function parsePeer(text: unknown): Address | 'browser' | null | undefined {
  if (text === null || text === 'none') return null;
  if (text === 'browser') return text;
  const url = typeof text === 'string' ? parseUrl(`tls://${text.trim()}`) : undefined;
  return url?.port ? { host: hostOf(url), port: Number(url.port) } : undefined;
}

export function parseClients(text: unknown): (Address & { isSecure: boolean }) | undefined {
  const url = typeof text === 'string' ? parseUrl(text) : undefined;
  if (!url) return undefined;
  const [host, isSecure] = [hostOf(url), url.protocol === 'https:'];
  if (!isSecure && !(url.protocol === 'http:' && isLoopback(host))) return undefined;
  return { host, port: Number(url.port || (isSecure ? 443 : 80)), isSecure };
}
