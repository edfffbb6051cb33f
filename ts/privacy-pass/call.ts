/** One call of a client's `fetch`: the requests that it takes until the site has answered. */
import type { SessionJar } from '../session/jar.ts';
import { directivesOf, mentionsSession } from '../session/wire.ts';
import { cancelBody } from '../shared/http/http.ts';
import { equal } from '../shared/modules/bytes.ts';
import type { Challenge } from './challenge.ts';
import { checkIntegrity } from './integrity.ts';
import { isAnonymous, type KnownChallenges } from './known-challenges.ts';
import {
  answerable,
  challengesOf,
  isSpentBy,
  type Payer,
  type Payment,
  report,
  reportNoReceipt,
  takeFrom,
} from './payer.ts';
import { UNWRAPS } from './receipt.ts';
import { challenged, copyOf, isSafe, type SiteRequest } from './site-request.ts';
import { type Transport, travelsInHeader, type Wishes, withSession, withToken } from './transport.ts';

/** What a client's calls share. */
export interface Client {
  fetch: typeof fetch;
  payer: Payer;
  known: KnownChallenges | undefined;
  jar: SessionJar | undefined;
  transport?: Transport | undefined;
  wishes?: Wishes;
}

/** A stocked token may be under a key that has been retired since, so a safe request gets one more try. */
const TOKENS_PER_REQUEST = 2;
/** Others may use a new session up first. A site that goes on replacing it must not hold a call for ever. */
const SESSIONS_PER_REQUEST = 8;

export class Call {
  readonly #client: Client;
  readonly #first: SiteRequest;
  readonly #mayPay: () => Promise<boolean>;
  #request: SiteRequest;
  #tokensLeft: number;
  #hasHadExtraTurn = false;
  #sessionsLeft = SESSIONS_PER_REQUEST;
  /** The passes that were last sent. */
  #passes = '';

  /** `mayPay` is asked before each token is taken. */
  constructor(client: Client, request: SiteRequest, mayPay = async () => true) {
    this.#client = client;
    this.#first = this.#request = request;
    this.#mayPay = mayPay;
    // A browser resends a request whose connection drops, so even one that is refused may have had its effect.
    this.#tokensLeft = isSafe(request) ? TOKENS_PER_REQUEST : 1;
  }

  async run(): Promise<Response> {
    const { base, signal } = this.#first;
    let response: Response | undefined;
    try {
      response = await this.#begin();
      while (response.status === 401 && this.#tokensLeft > 0) {
        const request = challenged(this.#request, response);
        if (!request) break;
        this.#request = request;
        const next = await this.#answer(response);
        if (!next) break;
        response = next;
      }
    } catch (error) {
      if (response) cancelBody(response);
      // As from fetch itself, whichever step was under way.
      throw signal.aborted ? signal.reason : error;
    }
    await checkIntegrity(response, base.integrity);
    return response;
  }

  get #url(): URL {
    return new URL(this.#request.base.url);
  }

  #send(copy: Request): Promise<Response> {
    const { fetch } = this.#client;
    const { referrer, referrerPolicy } = copy;
    return fetch(copy, { signal: this.#first.signal, referrer, referrerPolicy });
  }

  #sendPasses(passes: string): Promise<Response> {
    this.#passes = passes;
    this.#sessionsLeft--;
    return this.#send(withSession(this.#request, passes, this.#client.wishes));
  }

  async #sendToken(payment: Payment): Promise<Response> {
    const { transport, wishes, jar, known } = this.#client;
    const response = await this.#send(await withToken(this.#request, payment.token, transport, wishes));
    const isPaid = isSpentBy(response, payment.token) && challengesOf(response).length === 0;
    const isInSession = isPaid && (await jar?.keep(this.#url, response));
    // Should the path become free, its handler must not take a token for the body, or a GET for a POST.
    const isHarmless = travelsInHeader(payment.token, transport) || directivesOf(response).includes(UNWRAPS);
    // When a session ends, the requests that follow should share the next one, and not each send a token.
    if (isPaid && isHarmless && !isInSession && this.#request === this.#first)
      known?.learn(this.#first, payment.challenge);
    else known?.forget(this.#first);
    return response;
  }

  /** The first request has a session if one is held, or else a token if the path is known to want one. */
  async #begin(): Promise<Response> {
    const { jar, known, payer } = this.#client;
    const request = this.#request;
    const passes = isAnonymous(request) && (await jar?.passesFor(this.#url));
    if (passes) return this.#sendPasses(passes);

    const challenge = known?.get(request);
    const source = challenge && (await payer.holderOf(challenge, this.#url));
    const payment =
      source &&
      (await this.#mayPay()) &&
      ((await this.#resent([challenge])) ?? (await takeFrom(source, challenge, request)));
    return payment ? this.#sendUnasked(payment) : this.#send(copyOf(request));
  }

  async #resent(challenges: Challenge[]): Promise<Payment | undefined> {
    return this.#hasHadExtraTurn ? undefined : this.#client.payer.resent(challenges, this.#request);
  }

  /**
   * Ends a token's turn. If an earlier try spent that token, this one gets another turn. A site can write a receipt for
   * any token that it sees, so that happens once, and only fresh tokens follow.
   */
  async #endTurn(payment: Payment, response: Response): Promise<Response> {
    if (payment.isResent && challengesOf(response).length > 0 && isSpentBy(response, payment.token))
      this.#hasHadExtraTurn = true;
    else this.#tokensLeft--;
    await report(payment, response);
    return response;
  }

  async #sendUnasked(payment: Payment): Promise<Response> {
    const { known } = this.#client;
    const request = this.#request;
    const response = await this.#sendToken(payment).catch(async (error: unknown) => {
      known?.forget(request);
      await reportNoReceipt(payment, undefined);
      throw error;
    });
    const { status, redirected } = response;
    const challenges = challengesOf(response);
    const isStillAsked = challenges.some(({ bytes }) => equal(bytes, payment.challenge.bytes));
    // A redirect that was followed, or is opaque, may hide a receipt.
    if (isStillAsked || redirected || status === 0 || isSpentBy(response, payment.token))
      return this.#endTurn(payment, response);

    await reportNoReceipt(payment, response);
    const isExplained = challenges.length > 0 || status >= 500 || status === 429 || mentionsSession(response);
    // Receipts have come from this path before, so no origin saw this request.
    if (!isExplained) known?.distrust(request);
    return response;
  }

  /** What follows a 401, or `undefined` if there is nothing to answer it with. */
  async #answer(refusal: Response): Promise<Response | undefined> {
    const { jar } = this.#client;
    if (answerable(refusal, this.#url).length === 0) return undefined;
    if (!jar || this.#sessionsLeft === 0) return this.#pay(refusal);
    // The images of a page are all refused at once. One pays, and the others wait for its session.
    const turn = await jar.turn(this.#url, this.#passes, this.#first.signal);
    if ('passes' in turn) {
      cancelBody(refusal);
      return this.#sendPasses(turn.passes);
    }
    return this.#pay(refusal).finally(turn.end);
  }

  async #pay(refusal: Response): Promise<Response | undefined> {
    if (!(await this.#mayPay())) return undefined;
    const challenges = answerable(refusal, this.#url);
    const payment =
      (await this.#resent(challenges)) ?? (await this.#client.payer.fresh(challenges, this.#request));
    if (!payment) return undefined;
    cancelBody(refusal);
    const response = await this.#sendToken(payment).catch(async (error: unknown) => {
      await reportNoReceipt(payment, undefined);
      throw error;
    });
    return this.#endTurn(payment, response);
  }
}
