import { atMost, invalid, named, optionalFunction, settingsList } from '../runtime/arguments.ts';
import { PqveilError } from '../runtime/error.ts';
import { cancelBody, type Fetch } from '../runtime/http.ts';
import { type Challenge, normalName, parseChallenges } from './challenge.ts';
import { isKeyError } from './key-chooser.ts';
import { MAX_KEYS } from './rotation.ts';
import { Stock } from './stock.ts';
import { isOurType } from './token.ts';
import { BODILESS_METHODS, type Transport, withToken } from './transport.ts';
import type { TrustedIssuer } from './trusted-issuer.ts';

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

/** What `createClient()` takes. */
export interface ClientOptions {
  /** The issuers to get tokens from when they are needed. */
  issuers?: readonly TrustedIssuer[] | undefined;
  /** Asked before the issuers are. */
  tokens?: TokenSource | undefined;
  /** How many tokens to get at once, and keep in memory. More hide better when each was issued. The default is 10. */
  batchSize?: number | undefined;
  /** The default is a header for tokens that fit in one, and otherwise the body. */
  transport?: Transport | undefined;
  /** Makes every request, so a proxy belongs here and not in one call's options. The default is the global one. */
  fetch?: typeof fetch | undefined;
}

/** A stocked token may be under a key that has been retired since, so one refusal earns one more try. */
const TOKENS_PER_REQUEST = 2;
/** Every request of a batch is made, and held in memory, before the issuer can refuse it. */
const MAX_BATCH_SIZE = 10_000;
/** A header has room for thousands, and each may cost a wallet a transaction. */
const MAX_CHALLENGES = 64;

/** Whether a challenge is for the origin that sent it. If not, that origin could spend the token elsewhere. */
function isFor({ originNames }: Challenge, url: URL): boolean {
  // A name without a port means 443, so a site's tokens never go to its plain HTTP twin.
  const host = normalName(`${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`);
  return originNames.length === 0 || originNames.some((name) => normalName(name) === host);
}

function answerable(response: Response, url: URL): Challenge[] {
  return parseChallenges(response.headers.get('www-authenticate'))
    .filter((challenge) => isOurType(challenge.tokenType) && isFor(challenge, url))
    .slice(0, MAX_CHALLENGES);
}

/** The request that a 401 answers, if it is known and may be repeated. */
function challenged(request: Request, response: Response): Request | undefined {
  if (!response.redirected) return request;
  // A POST may have had its effect before the redirect, and another origin must not get the caller's headers.
  const isRepeatable =
    BODILESS_METHODS.includes(request.method) && new URL(response.url).origin === new URL(request.url).origin;
  return isRepeatable ? new Request(response.url, request) : undefined;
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
  atMost('batchSize', batchSize, MAX_BATCH_SIZE);
  const stocks = settingsList('issuers', issuers).map(
    (issuer) => new Stock(issuer, inner as Fetch, batchSize),
  );
  if (!tokens && stocks.length === 0)
    throw new PqveilError('invalid-argument', 'createClient() needs issuers or tokens.');

  function sourcesFor({ issuerName }: Challenge): TokenSource[] {
    const name = normalName(issuerName);
    const matching = stocks.filter((stock) => stock.name === name);
    return tokens ? [tokens, ...matching] : matching;
  }

  async function findToken({ url }: Request, response: Response, signal: AbortSignal) {
    const failures: PqveilError[] = [];
    for (const challenge of answerable(response, new URL(url))) {
      try {
        for (const source of sourcesFor(challenge)) {
          const token = await source.takeToken(challenge, { signal });
          if (token) return { token, source, challenge };
        }
      } catch (error) {
        // While an issuer changes scheme, the next challenge may be for a key that this client can use.
        if (!isKeyError(error)) throw error;
        if (failures.push(error) === MAX_KEYS) break;
      }
    }
    if (failures.length > 0) throw failures[0];
    return undefined;
  }

  return async (input, init) => {
    let request: Request | undefined = new Request(input, init);
    // In Node, a copy of a request stops following its signal once the copy is collected. So fetch gets the caller's.
    const given = init?.signal === undefined && input instanceof Request ? input.signal : init?.signal;
    const signal = given ?? request.signal;
    const send = (copy: Request) =>
      inner(copy, { signal, referrer: copy.referrer, referrerPolicy: copy.referrerPolicy });
    let response = await send(request.clone());
    for (let tried = 0; response.status === 401 && tried < TOKENS_PER_REQUEST; tried++) {
      request = challenged(request, response);
      if (!request) break;
      const found = await findToken(request, response, signal).catch((error: unknown) => {
        cancelBody(response);
        // As from fetch itself, whichever step was under way.
        throw signal.aborted ? signal.reason : error;
      });
      if (!found) break;
      cancelBody(response);
      response = await send(await withToken(request, found.token, transport));
      // After a redirect, or without a challenge, a 401 came once the token had been taken.
      const isRefusal = response.status === 401 && !response.redirected;
      if (isRefusal && parseChallenges(response.headers.get('www-authenticate')).length > 0) {
        await found.source.tokenRefused?.(found.challenge, found.token);
      }
    }
    return response;
  };
}
