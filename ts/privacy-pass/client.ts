import { count, invalid, named, optionalFunction } from '../runtime/arguments.ts';
import { PqveilError } from '../runtime/error.ts';
import type { Fetch } from '../runtime/http.ts';
import { type Challenge, parseChallenges } from './challenge.ts';
import { Stock, type TrustedIssuer } from './stock.ts';
import { isOurType } from './token.ts';
import { type Transport, withToken } from './transport.ts';

/** Where a client gets its tokens, such as a wallet. */
export interface TokenSource {
  /** A token for this challenge that has never been given out, or `undefined` if there is none. */
  takeToken(
    challenge: Challenge,
    options: { signal: AbortSignal },
  ): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** The origin answered that token with another challenge. */
  tokenRefused?(challenge: Challenge, token: Uint8Array): void | Promise<void>;
}

export interface ClientOptions {
  /** The issuers to get tokens from when they are needed. */
  issuers?: readonly TrustedIssuer[] | undefined;
  /** Asked before the issuers are. */
  tokens?: TokenSource | undefined;
  /** How many tokens to get at once. More hide better when each was issued. The default is 10. */
  batchSize?: number | undefined;
  /** The default is a header for tokens that fit in one, and otherwise the body. */
  transport?: Transport | undefined;
  fetch?: typeof fetch | undefined;
}

/** A stocked token may be under a key that has been retired since, so one refusal earns one more try. */
const TOKENS_PER_REQUEST = 2;

/** Whether a challenge is for the origin that sent it. If not, that origin could spend the token elsewhere. */
function isFor({ originNames }: Challenge, url: URL): boolean {
  const hosts = [url.host, `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`];
  return originNames.length === 0 || originNames.some((name) => hosts.includes(name.toLowerCase()));
}

/** A `fetch` that answers Privacy Pass challenges. When it has no token to give, it returns the 401. */
export function createClient(options: ClientOptions): typeof fetch {
  const {
    issuers = [],
    tokens,
    batchSize = 10,
    transport,
  } = named('createClient()', options, ['issuers', 'tokens', 'batchSize', 'transport', 'fetch']);
  const inner = optionalFunction('fetch', options.fetch) ?? fetch;
  if (!Array.isArray(issuers)) throw invalid('issuers', 'an array of { url }', issuers);
  if (tokens !== undefined && typeof tokens?.takeToken !== 'function')
    throw invalid('tokens', 'a wallet or another token source', tokens);
  if (![undefined, 'header', 'body'].includes(transport))
    throw new PqveilError('invalid-argument', 'transport must be "header" or "body".');
  const stocks = issuers.map((issuer) => new Stock(issuer, inner as Fetch, count('batchSize', batchSize)));
  const sources: TokenSource[] = tokens ? [tokens, ...stocks] : stocks;
  if (sources.length === 0)
    throw new PqveilError('invalid-argument', 'createClient() needs issuers or tokens.');

  async function findToken(request: Request, response: Response) {
    // After a redirect the challenge is another URL's, which the retry would not go straight to.
    if (response.redirected && new URL(response.url).origin !== new URL(request.url).origin) return undefined;
    for (const challenge of parseChallenges(response.headers.get('www-authenticate'))) {
      if (!isOurType(challenge.tokenType) || !isFor(challenge, new URL(request.url))) continue;
      for (const source of sources) {
        const token = await source.takeToken(challenge, { signal: request.signal });
        if (token) return { token, source, challenge };
      }
    }
    return undefined;
  }

  return async (input, init) => {
    const request = new Request(input, init);
    let response = await inner(request.clone());
    for (let tried = 0; response.status === 401 && tried < TOKENS_PER_REQUEST; tried++) {
      const found = await findToken(request, response);
      if (!found) break;
      await response.body?.cancel();
      response = await inner(await withToken(request, found.token, transport));
      // A 401 without a challenge is the application's own, and came after the token was taken.
      if (response.status === 401 && parseChallenges(response.headers.get('www-authenticate')).length > 0) {
        await found.source.tokenRefused?.(found.challenge, found.token);
      }
    }
    return response;
  };
}
