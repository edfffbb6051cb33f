/** What guarding a route and charging for one share: the challenge, the binding to a request, and the receipt. */
import { paidResponse } from '../../privacy-pass/paid-response.ts';
import { IN_SESSION, type Pass } from '../../session/wire.ts';
import { atMost, count, invalid, optionalFunction } from '../../shared/checks/arguments.ts';
import { PqveilError, type PqveilErrorCode } from '../../shared/checks/error.ts';
import type { Handler } from '../../shared/http/http.ts';
import { errorResponse, NO_STORE } from '../../shared/http/server.ts';
import { policyToJson } from '../json.ts';
import type { Policy } from '../types.ts';
import { type Opened, open } from './envelope.ts';
import type { InForce, Listed, NamedKey } from './keys.ts';
import { checkFunction, checkOrigin } from './options.ts';
import { type Receipt, withReceipt } from './receipt.ts';
import { type PerRequest, policyAt, type RoutePolicy } from './route-policy.ts';
import { contextOf, type decodeProof, MEDIA_TYPES, requestDigestOf } from './wire.ts';

/** What a guard and a server of balances both take. */
export interface RouteOptions {
  /** The site's address as browsers see it, such as `https://site.example`. Proofs and scopes are tied to it. */
  origin: string;
  /** For how many seconds a challenge can be answered. The default is 300, and the most 3,600. */
  maxAge?: number | undefined;
  /** A proof covers the body, so that is read whole first. A longer one gets 413. The default is 1 MiB. */
  maxBodyBytes?: number | undefined;
  /** Told why a request got 500 or 503. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

/** An accepted request with what is known of it, or the response that refuses it. */
export type Admission<Facts> =
  | (Facts & {
      ok: true;
      /** The request as the holder made it, without its proof. */
      request: Request;
      /** What to send in place of any `response`, even an error: it is private, and has the receipt and any change. */
      respond(response: Response): Response;
    })
  | { ok: false; response: Response };

/** A well-formed proof for a key in force. */
export interface Attempt<Entry> {
  entry: Entry;
  proof: ReturnType<typeof decodeProof>;
  policy: Policy;
  context: string;
  price: number;
  /** Why it may be recognised as a retry, but not accepted as new. */
  stale: PqveilError | undefined;
  signal: AbortSignal;
}

export type Refusal = { refusal: PqveilError; catchUp?: object };
/** Without `facts` the proof had been accepted before, and the handler must not run. */
export type Verdict<Facts> = Refusal | { facts?: Facts; change?: Uint8Array };

export interface Route<Entry, Facts> {
  kind: 'showing' | 'spend';
  keys: InForce<Entry>;
  termsFor(request: Request, now: Date): Promise<{ policy: RoutePolicy; price: number }>;
  judge(attempt: Attempt<Entry>): Promise<Verdict<Facts>>;
  sessions?: RouteSessions<Entry, Facts> | undefined;
}

/** The sessions that a route's proofs open. */
export interface RouteSessions<Entry, Facts> {
  open(request: Request, entry: Entry, facts: Facts): Promise<Pass | undefined>;
  resume(request: Request, keys: readonly [Entry, ...Entry[]], policy: Policy): Promise<Facts | undefined>;
}

export const ROUTE_OPTIONS = ['origin', 'maxAge', 'maxBodyBytes', 'onError'] as const;
export const LONGEST_MAX_AGE = 3600;
/** How many seconds the server that gave a challenge may be ahead of the one that gets its answer. */
const CLOCK_SKEW = 5;
const BODY_STATUSES: Partial<Record<PqveilErrorCode, number>> = {
  'read-failed': 400,
  'too-large': 413,
  busy: 503,
};

export const refusal = (code: PqveilErrorCode, message: string): Refusal => ({
  refusal: new PqveilError(code, message),
});

export class Gate {
  readonly origin: URL;
  readonly #maxAge: number;
  readonly #maxBodyBytes: number;
  readonly #onError: (error: unknown) => void;

  constructor({ origin, maxAge = 300, maxBodyBytes = 1 << 20, onError }: RouteOptions) {
    this.origin = checkOrigin(origin);
    this.#maxAge = atMost('maxAge', maxAge, LONGEST_MAX_AGE);
    this.#maxBodyBytes = count('maxBodyBytes', maxBodyBytes, 0);
    this.#onError = optionalFunction('onError', onError) ?? console.error;
  }

  /** Checks a fixed policy now, and not at the first request, if a key is known. Gives a copy. */
  readPolicy(policy: PerRequest<RoutePolicy>, publicKey: NamedKey | undefined): PerRequest<RoutePolicy> {
    if (typeof policy === 'function') return policy;
    const proved = policyAt(policy, {
      host: this.origin.host,
      schema: publicKey?.schema ?? {},
      now: new Date(),
    });
    if (publicKey) policyToJson(publicKey, proved);
    return structuredClone(policy);
  }

  async admit<Entry extends Listed, Facts>(
    incoming: Request,
    route: Route<Entry, Facts>,
  ): Promise<Admission<Facts>> {
    let opened: Opened | undefined;
    try {
      opened = await open(incoming, this.#maxBodyBytes);
    } catch (error) {
      const status = BODY_STATUSES[(error as PqveilError).code];
      if (status === undefined) throw error;
      return { ok: false, response: errorResponse(error as PqveilError, status) };
    }
    try {
      return await this.#decide(incoming, opened, route);
    } catch (cause) {
      const isBusy = cause instanceof PqveilError && cause.code === 'busy';
      if (!isBusy && !(incoming.signal.aborted && cause === incoming.signal.reason)) this.#onError(cause);
      const message = 'Proofs cannot be checked now. Send the same one again shortly.';
      const error = new PqveilError(isBusy ? 'busy' : 'unavailable', message, { retryAfter: 1 });
      return { ok: false, response: errorResponse(error, 503) };
    }
  }

  /** Whatever `handler` does, the holder gets its receipt. */
  protect<Facts>(
    admit: (request: Request) => Promise<Admission<Facts>>,
    handler: (request: Request, facts: Facts) => Response | Promise<Response>,
  ): Handler {
    checkFunction('The handler', handler);
    return async (incoming) => {
      const admission = await admit(incoming);
      if (!admission.ok) return admission.response;
      const { ok, request, respond, ...facts } = admission;
      try {
        return respond(await handler(request, facts as Facts));
      } catch (error) {
        this.#onError(error);
        return respond(errorResponse(new PqveilError('http-error', 'The handler failed.'), 500));
      }
    };
  }

  async #decide<Entry extends Listed, Facts>(
    incoming: Request,
    opened: Opened | undefined,
    route: Route<Entry, Facts>,
  ): Promise<Admission<Facts>> {
    const request = opened?.request ?? incoming;
    const { origin, host } = this.origin;
    const keys = await route.keys();
    const [{ publicKey }] = keys;
    const now = Math.floor(Date.now() / 1000);
    const termsAt = async (time: number) => {
      const at = { host, schema: publicKey.schema, now: new Date(1000 * time) };
      const { policy, price } = await route.termsFor(request, at.now);
      return { policy: policyAt(policy, at), price };
    };
    const refuse = async ({ refusal: { code, message }, catchUp }: Refusal): Promise<Admission<Facts>> => {
      const { policy, price } = await termsAt(now);
      const keyIds = keys.map((entry) => entry.publicKey.keyId);
      const terms = { policy: policyToJson(publicKey, policy), price };
      const challenge = { kind: route.kind, origin, issuer: publicKey.name, keyIds, time: now, ...terms };
      const headers = {
        ...NO_STORE,
        'content-type': MEDIA_TYPES.challenge,
        'www-authenticate': 'PqveilCredential',
      };
      const status = route.kind === 'spend' ? 402 : 401;
      return {
        ok: false,
        response: Response.json({ code, message, challenge, catchUp }, { status, headers }),
      };
    };

    if (!opened && route.sessions) {
      const facts = await route.sessions.resume(request, keys, (await termsAt(now)).policy);
      const respond = (response: Response) => paidResponse(response, IN_SESSION, false);
      if (facts) return { ...facts, ok: true, request, respond };
    }
    if (!opened)
      return refuse(
        refusal('token-required', `This needs a ${route.kind} under a key of ${publicKey.name}.`),
      );
    const { proof, body } = opened;
    if (!proof) return refuse(refusal('invalid-token', 'The proof is malformed.'));
    const entry = keys.find((each) => each.publicKey.keyId === proof.keyId);
    if (!entry) return refuse(refusal('wrong-key', "The proof's key is unknown here, or has been retired."));
    if (proof.time > now + CLOCK_SKEW)
      return refuse(refusal('expired', "The challenge's time has not come."));

    const verdict = await route.judge({
      entry,
      proof,
      // As they were at the challenge, so that midnight voids none.
      ...(await termsAt(proof.time)),
      context: contextOf(await requestDigestOf(origin, request, body), proof),
      stale:
        now - proof.time > this.#maxAge
          ? new PqveilError('expired', 'The challenge has expired.')
          : undefined,
      signal: incoming.signal,
    });
    if ('refusal' in verdict) return refuse(verdict);

    const { facts, change } = verdict;
    const isHeadInPost = incoming.method === 'POST' && request.method === 'HEAD';
    // The proof is used up, so the request goes on even without its session.
    const session =
      facts &&
      (await route.sessions?.open(request, entry, facts).catch((error) => void this.#onError(error)));
    const send = (response: Response, status: Receipt['status']) =>
      withReceipt(response, proof.nonce, { status, change }, isHeadInPost, session);
    if (!facts) {
      const error = new PqveilError(
        'already-used',
        'This request was accepted before, and is not run again.',
      );
      return { ok: false, response: send(errorResponse(error, 409), 'repeated') };
    }
    const respond = (response: Response) => {
      if (!(response?.status >= 200))
        throw invalid('The response', 'a Response of status 200 or more', response);
      return send(response, response.status);
    };
    return { ...facts, ok: true, request, respond };
  }
}
