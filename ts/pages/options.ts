/** What the service worker is told, and the checks that a server makes of the same before it serves one. */
import { checkOriginNames, encodeChallenge } from '../privacy-pass/challenge.ts';
import { issuerUrl, optionalCredentials } from '../privacy-pass/trusted-issuer.ts';
import { isUnder } from '../session/wire.ts';
import {
  atMost,
  count,
  invalid,
  named,
  optionalString,
  settingsList,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { isPlainPath } from '../shared/http/server.ts';

/** Where the worker gets its tokens. */
export interface PageIssuer {
  /** Any URL on its origin. It gets its own cookies with each request for tokens. */
  url: string | URL;
  /** What challenges call it. The default is the URL's host. */
  name?: string | undefined;
  /** Where a visitor whom the issuer refuses can log in. */
  loginUrl?: string | undefined;
}

/** What `serveTokens()` and `createPageAssets()` both take. */
export interface PageSettings {
  issuer: PageIssuer;
  /** The origin's own list, in its order. */
  originNames: readonly string[];
  /** The paths that take tokens, each with those below it. */
  paths: readonly string[];
  /** Paths below those that take none. The longest match decides. */
  freePaths?: readonly string[] | undefined;
  /** How many tokens to get when none is left. The default is 10, and the most 100. */
  batchSize?: number | undefined;
  /** How many pages may spend tokens between two acts of the user on this site. The default is 3. */
  unaskedViews?: number | undefined;
  /** `same-origin` sends cookies to the paths, where a login's would name the user. The default is `omit`. */
  credentials?: 'omit' | 'same-origin' | undefined;
  /** The name of the wallet that holds the tokens, for `Wallet.open()`. The default is `pages`. */
  wallet?: string | undefined;
}

/** Why a visitor gets a notice in place of a page. */
export interface Notice {
  /** The visitor must agree, a form came from elsewhere, the issuer refuses or has run out, or something failed. */
  reason: 'ask' | 'foreign' | 'login' | 'quota' | 'failed';
  /** What the default notice says. */
  text: string;
  /** What the default notice links to. An empty `href` goes on, and spends a token. */
  link: { href: string; label: string } | undefined;
}

/** What `serveTokens()` takes. */
export interface TokenWorkerOptions extends PageSettings {
  /** The texts of the issuer's public keys, which all users must share. A function is asked whenever tokens run out or are refused. */
  keys: readonly string[] | (() => Promise<readonly string[]>);
  /** The HTML of a notice, in your own design and language. */
  notice?: ((notice: Notice) => string) | undefined;
}

export const PAGE_SETTINGS = [
  'issuer',
  'originNames',
  'paths',
  'freePaths',
  'batchSize',
  'unaskedViews',
  'credentials',
  'wallet',
] as const;

function checkPaths(name: string, paths: readonly string[]): string[] {
  if (!Array.isArray(paths)) throw invalid(name, 'an array of paths', paths);
  return settingsList(name, paths).map((path) => {
    if (isPlainPath(string(`Each of ${name}`, path)) && !path.includes('*')) return path;
    throw new PqveilError(
      'invalid-argument',
      `Each of ${name} must be a path like "/articles", with no pattern.`,
    );
  });
}

/** Gives plain data, which passes this check again. */
export function readSettings(given: PageSettings) {
  const { freePaths = [], batchSize = 10, unaskedViews = 3, credentials = 'omit', wallet = 'pages' } = given;
  const { name, loginUrl } = named('issuer', given.issuer, ['url', 'name', 'loginUrl']);
  const { origin, host } = issuerUrl(given.issuer.url);
  const issuer = {
    url: origin,
    name: string('issuer.name', name ?? host),
    loginUrl: optionalString('loginUrl', loginUrl),
  };
  const originNames = checkOriginNames(given.originNames);
  // Checks the issuer's name.
  encodeChallenge({ tokenType: 0, issuerName: issuer.name });
  if (issuer.name !== issuer.name.toLowerCase())
    throw new PqveilError('invalid-argument', 'issuer.name must be in lower case, here and in the origin.');
  if (optionalCredentials(credentials) === 'include')
    throw invalid('credentials', '"omit" or "same-origin"', credentials);
  return {
    issuer,
    originNames,
    paths: checkPaths('paths', given.paths),
    freePaths: checkPaths('freePaths', freePaths),
    batchSize: atMost('batchSize', batchSize, 100),
    unaskedViews: count('unaskedViews', unaskedViews, 0),
    credentials,
    wallet: string('wallet', wallet),
  };
}

export type Settings = ReturnType<typeof readSettings>;

export function isGuarded({ paths, freePaths }: Settings, { pathname }: URL): boolean {
  const longest = (prefixes: string[]) =>
    Math.max(0, ...prefixes.filter((prefix) => isUnder(pathname, prefix)).map(({ length }) => length));
  return longest(paths) > longest(freePaths);
}
