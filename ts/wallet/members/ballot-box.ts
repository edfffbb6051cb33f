/** A ballot's way to its box. */
import { invalid, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { checkIsNotPage, refusalOf, send } from '../../shared/http/client.ts';
import { readBody } from '../../shared/http/http.ts';

export const MAX_URL_LENGTH = 2048;
const MAX_RECEIPT_BYTES = 16 << 10;

export function boxUrl(given: unknown): URL {
  const text = string('url', given instanceof URL ? given.href : given, MAX_URL_LENGTH);
  const base = globalThis.document?.baseURI ?? location.href;
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw invalid('url', "the ballot box's HTTP or HTTPS address, with no user name", given);
  // Escapes can lengthen it, and a backup's reader checks it again.
  string('url', url.href, MAX_URL_LENGTH);
  return url;
}

function tagIn(receipt: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(receipt)).tag;
  } catch {
    return undefined;
  }
}

/** Gives only what the box itself has said. After an error, nobody knows whether it has the ballot. */
export function sendBallot(
  { url, line, tag }: { url: string; line: string; tag: string },
  signal: AbortSignal | undefined,
): Promise<'accepted' | 'refused'> {
  // A cookie or a referrer could name the voter, and a redirect could take the ballot to another origin.
  const anonymous = { credentials: 'omit', referrerPolicy: 'no-referrer', redirect: 'manual' } as const;
  return send(fetch, url, { method: 'POST', body: line, signal, ...anonymous }, async (response) => {
    if (response.type === 'opaqueredirect')
      throw new PqveilError(
        'http-error',
        'The ballot box redirects, which a ballot never follows. Correct url.',
      );
    if (!response.ok) {
      const error = await refusalOf(response, ['already-used', 'invalid-token', 'unavailable']);
      if (error.code === 'already-used') return 'refused';
      throw error;
    }
    checkIsNotPage(response);
    if (tagIn(await readBody(response, MAX_RECEIPT_BYTES)) === tag) return 'accepted';
    throw new PqveilError(
      'invalid-response',
      'The answer is no receipt for this ballot. Check url, and any proxy.',
    );
  });
}
