/**
 * How a session travels. A browser gets a cookie. A client that sends no cookies, since any other could name its user,
 * reads the same pass from `Cache-Control` and returns it in `Authorization`.
 */

/** A session as its holder has it. */
export interface Pass {
  /** `name=value`, as in a cookie. The name is the same for all sessions that open the same things. */
  pair: string;
  /** It covers this path and those below. */
  path: string;
  seconds: number;
}

export const COOKIE_PREFIX = '__Secure-pqveil-';
/** No server gives a longer session, and no client keeps one. */
export const LONGEST_SESSION_SECONDS = 3600;
/** The directive of every response that a session paid for. */
export const IN_SESSION = 'pqveil-session';

const OFFER = /^pqveil-session=(\d{1,4})!([\w.~%-]{1,1024})!([\w-]{1,64})!([\w.-]{1,256})$/;

export function directivesOf({ headers }: Response): string[] {
  return (headers.get('cache-control') ?? '').split(',').map((each) => each.trim());
}

/** As a cookie's `Path` matches (RFC 6265, section 5.1.4). */
export function isUnder(path: string, prefix: string): boolean {
  return path === prefix || path.startsWith(prefix.endsWith('/') ? prefix : `${prefix}/`);
}

const percent = (character: string) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

/** `path` is a URL's, so it is printable ASCII. */
export function cookieFor({ pair, path, seconds }: Pass): string {
  return `${pair}; Max-Age=${seconds}; Path=${path.replaceAll(';', percent)}; Secure; HttpOnly; SameSite=Lax`;
}

export function offerFor({ pair, path, seconds }: Pass): string {
  return `${IN_SESSION}=${seconds}!${path.replace(/[^\w.~-]/g, percent)}!${pair.replace('=', '!')}`;
}

export function readOffer(response: Response): Pass | undefined {
  const [, seconds, path = '', name, value] =
    directivesOf(response)
      .map((directive) => OFFER.exec(directive))
      .find(Boolean) ?? [];
  if (!seconds) return undefined;
  return {
    pair: `${name}=${value}`,
    path: path.replace(/%([\da-f]{2})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))),
    seconds: Math.min(Number(seconds), LONGEST_SESSION_SECONDS),
  };
}

/** Whether a response opened a session, or was given in one. */
export function mentionsSession(response: Response): boolean {
  return directivesOf(response).some((directive) => directive.split('=', 1)[0] === IN_SESSION);
}
