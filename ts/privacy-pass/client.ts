import { atMost, invalid, named, optionalFunction, settingsList } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { cancelBody, type Fetch } from '../shared/http/http.ts';
import { type Challenge, normalName, parseChallenges } from './challenge.ts';
import { checkIntegrity } from './integrity.ts';
import { isKeyError } from './key-chooser.ts';
import { hasReceipt } from './receipt.ts';
import { MAX_KEYS } from './rotation.ts';
import { challenged, copyOf, isSafe, readRequest, type SiteRequest } from './site-request.ts';
import { Stock } from './stock.ts';
import { decodeToken, isOurType } from './token.ts';
import { type Transport, withToken } from './transport.ts';
import type { TrustedIssuer } from './trusted-issuer.ts';

/** Where a client gets its tokens, such as a wallet. */
export interface TokenSource {
  /** A token for this challenge that has never been given out, or `undefined` if there is none. */
  takeToken(
    challenge: Challenge,
    options: { signal: AbortSignal },
  ): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /**
   * When the token that it holds ready for this challenge expires, in milliseconds since 1970: `Infinity` if that is
   * not known, and `undefined` if it holds none. Of several challenges, the client answers the most urgent.
   */
  nextExpiry?(challenge: Challenge): number | undefined | Promise<number | undefined>;
  /** The origin said that it accepted that token. After a proxy's own answer, or none, no method is called. */
  tokenDelivered?(challenge: Challenge, token: Uint8Array): void | Promise<void>;
  /** The origin answered that token with another challenge. Unless it said that it `isSpent`, it may be good yet. */
  tokenRefused?(challenge: Challenge, token: Uint8Array, refusal: { isSpent: boolean }): void | Promise<void>;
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

/** A stocked token may be under a key that has been retired since, so a safe request gets one more try. */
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

interface Payment {
  token: Uint8Array<ArrayBuffer>;
  source: TokenSource;
  challenge: Challenge;
}

/** Tells a token's source what the origin said of it, if the origin said anything. */
async function report({ token, source, challenge }: Payment, response: Response): Promise<void> {
  const decoded = decodeToken(token);
  const isSpent = decoded !== undefined && hasReceipt(response, decoded);
  // After a redirect, or without a challenge, a 401 came once the token had been taken.
  const isRefusal =
    response.status === 401 &&
    !response.redirected &&
    parseChallenges(response.headers.get('www-authenticate')).length > 0;
  if (isRefusal) return source.tokenRefused?.(challenge, token, { isSpent });
  try {
    if (isSpent) await source.tokenDelivered?.(challenge, token);
  } catch {
    // The response has been paid for, so the caller gets it. The token stays unconfirmed.
  }
}

/**
 * A `fetch` that answers Privacy Pass challenges. When it has no token to give, it returns the 401. It sends the site no
 * cookies or referrer, and uses no cache, unless a call's options ask.
 */
export function createClient(options: ClientOptions): typeof fetch {
  const {
    issuers = [],
    tokens,
    batchSize = 10,
    transport,
  } = named('createClient()', options, ['issuers', 'tokens', 'batchSize', 'transport', 'fetch']);
  const inner = optionalFunction('fetch', options.fetch) ?? fetch;
  if (!Array.isArray(issuers)) throw invalid('issuers', 'an array of { url, keyIds }', issuers);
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

  function sourcesFor({ issuerName }: Challenge, site: URL): TokenSource[] {
    const name = normalName(issuerName);
    const matching = stocks.filter((stock) => stock.name === name).map((stock) => stock.sourceFor(site));
    return tokens ? [tokens, ...matching] : matching;
  }

  /** Those that a token is held for come first, by its expiry. The others keep the origin's order. */
  async function byUrgency(challenges: Challenge[], site: URL): Promise<Challenge[]> {
    if (challenges.length < 2) return challenges;
    const held = [];
    for (const challenge of challenges) {
      const asked = await Promise.all(
        sourcesFor(challenge, site).map((each) => each.nextExpiry?.(challenge)),
      );
      const expiry = asked.find((each) => each !== undefined);
      // An origin lists its newest key's challenge first, so of two without dates the later is the more urgent.
      if (expiry !== undefined) held.unshift({ challenge, expiry });
    }
    held.sort((a, b) => a.expiry - b.expiry || 0);
    return [...new Set([...held.map(({ challenge }) => challenge), ...challenges])];
  }

  async function findToken({ base, signal }: SiteRequest, response: Response): Promise<Payment | undefined> {
    const site = new URL(base.url);
    const failures: PqveilError[] = [];
    for (const challenge of await byUrgency(answerable(response, site), site)) {
      try {
        for (const source of sourcesFor(challenge, site)) {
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
    const first = await readRequest(input, init);
    const { signal } = first;
    const send = (copy: Request) =>
      inner(copy, { signal, referrer: copy.referrer, referrerPolicy: copy.referrerPolicy });
    // A browser resends a request whose connection drops, so even one that is refused may have had its effect.
    const most = isSafe(first) ? TOKENS_PER_REQUEST : 1;
    let request: SiteRequest | undefined = first;
    let response = await send(copyOf(request));
    for (let tried = 0; response.status === 401 && tried < most; tried++) {
      request = challenged(request, response);
      if (!request) break;
      const payment = await findToken(request, response).catch((error: unknown) => {
        cancelBody(response);
        // As from fetch itself, whichever step was under way.
        throw signal.aborted ? signal.reason : error;
      });
      if (!payment) break;
      cancelBody(response);
      response = await send(await withToken(request, payment.token, transport));
      await report(payment, response);
    }
    await checkIntegrity(response, first.base.integrity);
    return response;
  };
}
