import { flag, invalid, named, settingsList, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { normalName } from './challenge.ts';

/** An issuer that a client may ask. Challenges that name any other are left unanswered. */
export interface TrustedIssuer {
  /** Any URL on its origin. */
  url: string | URL;
  /** What challenges call it. The default is the URL's host. */
  name?: string | undefined;
  /** The only keys to use, from a source that every user shares. It is required, unless `trustDirectory` is set. */
  keyIds?: readonly string[] | undefined;
  /** Without `keyIds`, uses the keys that the issuer lists, up to four a day. It could list one for this user alone. */
  trustDirectory?: boolean | undefined;
  /** Whether token requests carry cookies, as in `fetch`. The default is `same-origin`. */
  credentials?: 'omit' | 'same-origin' | 'include' | undefined;
  /** Sent with token requests, such as for authentication. */
  headers?: HeadersInit | undefined;
}

export function optionalCredentials(value: RequestCredentials | undefined): RequestCredentials | undefined {
  if ([undefined, 'omit', 'same-origin', 'include'].includes(value)) return value;
  throw invalid('credentials', '"omit", "same-origin" or "include"', value);
}

export function issuerUrl(url: string | URL): URL {
  if (!/^https?:\/\/[^/]/i.test(string("An issuer's url", String(url))) || !URL.canParse(url))
    throw new PqveilError('invalid-argument', "An issuer's url must be a URL that begins with https://.");
  const parsed = new URL(url);
  if (parsed.username || parsed.password)
    throw new PqveilError(
      'invalid-argument',
      "An issuer's url cannot hold credentials. Put them in headers.",
    );
  return parsed;
}

export function checkIssuer(issuer: TrustedIssuer): TrustedIssuer & { url: URL; name: string } {
  named('An issuer', issuer, ['url', 'name', 'keyIds', 'trustDirectory', 'credentials', 'headers']);
  const { name, keyIds } = issuer;
  const url = issuerUrl(issuer.url);
  optionalCredentials(issuer.credentials);
  if (keyIds !== undefined && !Array.isArray(keyIds)) throw invalid('keyIds', 'an array of key ids', keyIds);
  if (!flag('trustDirectory', issuer.trustDirectory) && !keyIds) {
    throw new PqveilError(
      'invalid-argument',
      'An issuer needs keyIds, or it could give this user a key of their own and recognise their tokens. ' +
        'Pin its keys, or pass trustDirectory: true to accept that.',
    );
  }
  const pins =
    keyIds &&
    settingsList('keyIds', keyIds).map((id) => string('Each of keyIds', id, 256).trim().toLowerCase());
  return { ...issuer, url, name: normalName(string('name', name ?? url.host)), keyIds: pins };
}
