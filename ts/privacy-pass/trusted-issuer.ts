import { invalid, named, settingsList, string } from '../runtime/arguments.ts';
import { PqveilError } from '../runtime/error.ts';
import { normalName } from './challenge.ts';

/** An issuer that a client may ask. Challenges that name any other are left unanswered. */
export interface TrustedIssuer {
  /** Any URL on its origin. */
  url: string | URL;
  /** What challenges call it. The default is the URL's host. */
  name?: string | undefined;
  /** The only keys to use. Without this the directory is believed, up to four keys a day. */
  keyIds?: readonly string[] | undefined;
  /** Sent with token requests, such as for authentication. */
  headers?: HeadersInit | undefined;
}

export function checkIssuer(issuer: TrustedIssuer): TrustedIssuer & { url: URL; name: string } {
  const { url, name, keyIds } = named('An issuer', issuer, ['url', 'name', 'keyIds', 'headers']);
  if (!/^https?:\/\/[^/]/i.test(string("An issuer's url", String(url))) || !URL.canParse(url))
    throw new PqveilError('invalid-argument', "An issuer's url must be a URL that begins with https://.");
  if (keyIds !== undefined && !Array.isArray(keyIds)) throw invalid('keyIds', 'an array of key ids', keyIds);
  const parsed = new URL(url);
  if (parsed.username || parsed.password)
    throw new PqveilError(
      'invalid-argument',
      "An issuer's url cannot hold credentials. Put them in headers.",
    );
  const pins =
    keyIds &&
    settingsList('keyIds', keyIds).map((id) => string('Each of keyIds', id, 256).trim().toLowerCase());
  return { ...issuer, url: parsed, name: normalName(string('name', name ?? parsed.host)), keyIds: pins };
}
