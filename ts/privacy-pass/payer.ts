/** Which token answers a challenge, and what its source is told of it. */
import type { PqveilError } from '../shared/checks/error.ts';
import { equal } from '../shared/modules/bytes.ts';
import { type Challenge, encodeChallenge, normalName, parseChallenges } from './challenge.ts';
import { isKeyError } from './key-chooser.ts';
import { hasReceipt } from './receipt.ts';
import { MAX_KEYS } from './rotation.ts';
import { fingerprintOf, isSafe, type SiteRequest } from './site-request.ts';
import type { Stock } from './stock.ts';
import { decodeToken, isOurType } from './token.ts';

/** What a client passes when it asks for a token. */
export interface TakeOptions {
  /** The caller's. */
  signal: AbortSignal;
  /** The same for a request and its retry. Only a source that has `retakeToken()` is given it. */
  request?: string | undefined;
  /** Given with `request`: whether its method is neither GET nor HEAD. */
  isWrite?: boolean | undefined;
}

/** Where a client gets its tokens, such as a wallet. */
export interface TokenSource {
  /** A token for this challenge that has never been given out, or `undefined` if there is none. */
  takeToken(challenge: Challenge, options: TakeOptions): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** The token of an earlier try of this `request`, which failed. */
  retakeToken?(challenge: Challenge, options: TakeOptions): Promise<Uint8Array<ArrayBuffer> | undefined>;
  /**
   * When the token that it holds ready for this challenge expires, in milliseconds since 1970: `Infinity` if that is
   * not known, and `undefined` if it holds none. Of several challenges, the client answers the most urgent.
   */
  nextExpiry?(challenge: Challenge): number | undefined | Promise<number | undefined>;
  /** The origin said that it accepted that token. */
  tokenDelivered?(challenge: Challenge, token: Uint8Array): void | Promise<void>;
  /** The origin answered that token with another challenge. Unless it said that it `isSpent`, it may be good yet. */
  tokenRefused?(challenge: Challenge, token: Uint8Array, refusal: { isSpent: boolean }): void | Promise<void>;
  /** That token got no receipt. Its request `hasFailed` if the answer was an error, or there was none. */
  tokenUnconfirmed?(
    challenge: Challenge,
    token: Uint8Array,
    end: { hasFailed: boolean },
  ): void | Promise<void>;
}

/** A header has room for thousands, and each may cost a wallet a transaction. */
const MAX_CHALLENGES = 64;

/** A name without a port means 443, so a site's tokens never go to its plain HTTP twin. */
function hostOf(url: URL): string {
  return normalName(`${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`);
}

/** Whether a challenge is for the origin that sent it. If not, that origin could spend the token elsewhere. */
function isFor({ originNames }: Challenge, url: URL): boolean {
  return originNames.length === 0 || originNames.some((name) => normalName(name) === hostOf(url));
}

/** Whether a challenge names just the site and its issuer, in their normal spelling. Any other could be a mark. */
function isPlain({ bytes, tokenType, issuerName }: Challenge, url: URL): boolean {
  const plain = { tokenType, issuerName: normalName(issuerName), originNames: [hostOf(url)] };
  return equal(bytes, encodeChallenge(plain));
}

export function answerable(response: Response, url: URL): Challenge[] {
  return parseChallenges(response.headers.get('www-authenticate'))
    .filter((challenge) => isOurType(challenge.tokenType) && isFor(challenge, url))
    .slice(0, MAX_CHALLENGES);
}

export interface Payment {
  token: Uint8Array<ArrayBuffer>;
  source: TokenSource;
  challenge: Challenge;
  /** The token went out before, with an earlier try of this request. */
  isResent?: boolean;
}

async function optionsFor(source: TokenSource, request: SiteRequest): Promise<TakeOptions> {
  const { signal } = request;
  if (!source.retakeToken) return { signal };
  return { signal, request: await fingerprintOf(request), isWrite: !isSafe(request) };
}

/** A token that has never been given out. */
export async function takeFrom(
  source: TokenSource,
  challenge: Challenge,
  request: SiteRequest,
): Promise<Payment | undefined> {
  const token = await source.takeToken(challenge, await optionsFor(source, request));
  return token && { token, source, challenge };
}

export function isSpentBy(response: Response, token: Uint8Array): boolean {
  const decoded = decodeToken(token);
  return decoded !== undefined && hasReceipt(response, decoded);
}

/** Those with which a response refuses. After a redirect, or without one, a 401 came once the token had been taken. */
export function challengesOf({ status, redirected, headers }: Response): Challenge[] {
  return status === 401 && !redirected ? parseChallenges(headers.get('www-authenticate')) : [];
}

/** Tells a token's source what the origin said of it, if the origin said anything. */
export async function report(payment: Payment, response: Response): Promise<void> {
  const { token, source, challenge, isResent } = payment;
  const isSpent = isSpentBy(response, token);
  if (!isSpent) await reportNoReceipt(payment, response);
  // A retry's token was spent by the earlier try, whose answer was lost.
  if (challengesOf(response).length > 0 && !(isSpent && isResent))
    return source.tokenRefused?.(challenge, token, { isSpent });
  try {
    if (isSpent) await source.tokenDelivered?.(challenge, token);
  } catch {
    // The response has been paid for, so the caller gets it. The token stays unconfirmed.
  }
}

export async function reportNoReceipt(payment: Payment, response: Response | undefined): Promise<void> {
  const { token, source, challenge } = payment;
  try {
    await source.tokenUnconfirmed?.(challenge, token, { hasFailed: !response || response.status >= 400 });
  } catch {
    // The caller should hear how its request ended. The token stays unconfirmed.
  }
}

export class Payer {
  readonly #tokens: TokenSource | undefined;
  readonly #stocks: readonly Stock[];

  constructor(tokens: TokenSource | undefined, stocks: readonly Stock[]) {
    this.#tokens = tokens;
    this.#stocks = stocks;
  }

  #sourcesFor({ issuerName }: Challenge, site: URL): TokenSource[] {
    const name = normalName(issuerName);
    const matching = this.#stocks
      .filter((stock) => stock.name === name)
      .map((stock) => stock.sourceFor(site));
    return this.#tokens ? [this.#tokens, ...matching] : matching;
  }

  /** Those that a token is held for come first, by its expiry. The others keep the origin's order. */
  async #byUrgency(challenges: Challenge[], site: URL): Promise<Challenge[]> {
    if (challenges.length < 2) return challenges;
    const held = [];
    for (const challenge of challenges) {
      const asked = await Promise.all(
        this.#sourcesFor(challenge, site).map((each) => each.nextExpiry?.(challenge)),
      );
      const expiry = asked.find((each) => each !== undefined);
      // An origin lists its newest key's challenge first, so of two without dates the later is the more urgent.
      if (expiry !== undefined) held.unshift({ challenge, expiry });
    }
    held.sort((a, b) => a.expiry - b.expiry || 0);
    return [...new Set([...held.map(({ challenge }) => challenge), ...challenges])];
  }

  /** A token for one of `challenges` that has never been given out. */
  async fresh(challenges: Challenge[], request: SiteRequest): Promise<Payment | undefined> {
    const site = new URL(request.base.url);
    const failures: PqveilError[] = [];
    for (const challenge of await this.#byUrgency(challenges, site)) {
      try {
        for (const source of this.#sourcesFor(challenge, site)) {
          const payment = await takeFrom(source, challenge, request);
          if (payment) return payment;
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

  /** The token of an earlier try. It tells the site that both tries are one user's, which it could only have guessed. */
  async resent(challenges: Challenge[], request: SiteRequest): Promise<Payment | undefined> {
    const source = this.#tokens;
    if (!source?.retakeToken) return undefined;
    const options = await optionsFor(source, request);
    for (const challenge of challenges) {
      const token = await source.retakeToken(challenge, options);
      if (token) return { token, source, challenge, isResent: true };
    }
    return undefined;
  }

  /**
   * A source that holds a token ready for a remembered challenge. A stock fetches tokens for whatever a site asks, so
   * only a plain challenge counts there. A wallet has them only for what the application chose.
   */
  async holderOf(challenge: Challenge, site: URL): Promise<TokenSource | undefined> {
    for (const source of this.#sourcesFor(challenge, site)) {
      const isUnmarked = source === this.#tokens || isPlain(challenge, site);
      if (isUnmarked && (await source.nextExpiry?.(challenge)) !== undefined) return source;
    }
    return undefined;
  }
}
