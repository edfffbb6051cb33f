import { type SessionOptions, Sessions } from '../../session/sessions.ts';
import { invalid, named } from '../../shared/checks/arguments.ts';
import type { Handler } from '../../shared/http/http.ts';
import { type KeyPeriod, MAX_KEYS, type Schedule } from '../../shared/keys/schedule.ts';
import { IssuerPublicKey } from '../issuer-public-key.ts';
import { attributesFromJson } from '../json.ts';
import type { Records } from '../records.ts';
import type { Disclosed, Policy, Schema } from '../types.ts';
import type { CredentialVerifier } from '../verifier.ts';
import {
  type Admission,
  type Attempt,
  Gate,
  ROUTE_OPTIONS,
  type RouteOptions,
  refusal,
  type Verdict,
} from './gate.ts';
import { guardSessions } from './guard-sessions.ts';
import { type Listed, readKeys } from './keys.ts';
import { checkRecords } from './options.ts';
import { type PerRequest, type RoutePolicy, valueFor } from './route-policy.ts';
import { claimShowing, findShowing } from './showings.ts';

/** What `createCredentialGuard()` takes. */
export interface CredentialGuardOptions<S extends Schema = Schema, P = RoutePolicy<S>> extends RouteOptions {
  /** The issuer's public keys, and when each is in force. They share a name and a schema. */
  keys: Schedule<KeyPeriod & { publicKey: IssuerPublicKey<S> }>;
  /** What a holder must prove. A function must take the time from `now`, which is that of the challenge. */
  policy: PerRequest<P>;
  /** The store that all of the site's servers share. */
  records: Records;
  /** Such as a `VerifierPool`. The default verifies on the calling thread. */
  verifier?: Pick<CredentialVerifier, 'verifyShowing'> | undefined;
  /** Makes each showing also open a short session, in a cookie. `{}` takes the defaults. */
  session?: SessionOptions | undefined;
}

/** All that a site learns from a showing. */
export interface Shown<S extends Schema = Schema, P extends RoutePolicy<S> = RoutePolicy<S>> {
  /** Exactly the attributes that the policy discloses. */
  disclosed: P extends { disclose: readonly (infer Name extends keyof S)[] }
    ? Disclosed<S, Name>
    : Partial<Disclosed<S>>;
  /** In hexadecimal. It is the same for one person in one scope, whatever the key. */
  pseudonym: P extends { pseudonym: true | object } ? string : string | undefined;
  /** Under a rate limit, in hexadecimal. It differs for each showing, and links none. */
  tag: P extends { rateLimit: object } ? string : string | undefined;
  /** What was proved, with the scope, the epoch and the bound on `expires`. */
  policy: Policy<S>;
  /** Set if a session admitted the request. The rest is then from the showing that opened it. */
  inSession?: true;
}

/** What `createCredentialGuard()` gives. */
export interface CredentialGuard<S extends Schema = Schema, P extends RoutePolicy<S> = RoutePolicy<S>> {
  /** Verifies and records a request's showing, for middleware. */
  check(request: Request): Promise<Admission<Shown<S, P>>>;
  /** A handler that runs `handler` once for each valid showing, and challenges every other request. */
  protect(handler: (request: Request, shown: Shown<S, P>) => Response | Promise<Response>): Handler;
}

const IN_PROCESS: Pick<CredentialVerifier, 'verifyShowing'> = {
  verifyShowing: async ({ publicKey, ...showing }) => publicKey.verify(showing),
};

function readDisclosed(publicKey: IssuerPublicKey, json: unknown) {
  try {
    return attributesFromJson(publicKey, json);
  } catch {
    return undefined;
  }
}

/** Guards routes by one policy. */
export function createCredentialGuard<S extends Schema, const P extends RoutePolicy<S>>(
  options: CredentialGuardOptions<S, P>,
): CredentialGuard<S, P>;
export function createCredentialGuard(options: CredentialGuardOptions): CredentialGuard {
  named('createCredentialGuard()', options, [
    ...ROUTE_OPTIONS,
    'keys',
    'policy',
    'records',
    'verifier',
    'session',
  ]);
  const { verifier = IN_PROCESS } = options;
  const gate = new Gate(options);
  const expected = 'an IssuerPublicKey of pqveil/credential';
  const kind = { field: 'publicKey', Class: IssuerPublicKey, expected, most: MAX_KEYS } as const;
  const keys = readKeys(options.keys, kind, ({ publicKey }) => publicKey);
  const records = checkRecords(options.records);
  if (typeof verifier?.verifyShowing !== 'function')
    throw invalid('verifier', 'an object with a verifyShowing() method', verifier);
  const sessions =
    options.session === undefined
      ? undefined
      : guardSessions(new Sessions(options.session, records), gate.origin);
  const route = gate.readPolicy(
    options.policy,
    Array.isArray(options.keys) ? options.keys[0]?.publicKey : undefined,
  );

  async function judge(attempt: Attempt<Listed<IssuerPublicKey>>): Promise<Verdict<Shown>> {
    const { entry, proof, policy, context, stale, signal } = attempt;
    const { publicKey } = entry;
    const { token, tag } = proof;
    const disclosed = readDisclosed(publicKey, proof.disclosed);
    if (
      !disclosed ||
      (await verifier.verifyShowing({ publicKey, token, policy, disclosed, tag, context })) !== true
    )
      return refusal('invalid-token', 'The showing is not valid for this request and its policy.');
    // The client, or a proxy, may have given up while the showing waited for a verifier.
    signal.throwIfAborted();

    const { rateLimit } = policy;
    const showing = { issuer: publicKey.name, rateLimit, tag, context, time: new Date(1000 * proof.time) };
    const earlier = await (stale ? findShowing : claimShowing)(records, showing);
    if (earlier === 'same') return {};
    if (earlier === 'other')
      return refusal('already-spent', 'This counter has been used. Take the next one.');
    if (stale) return { refusal: stale };
    return { facts: { disclosed, pseudonym: rateLimit ? undefined : tag, tag: rateLimit && tag, policy } };
  }

  const termsFor = async (request: Request, now: Date) => ({
    policy: await valueFor(route, request, now),
    price: 0,
  });
  const check = (request: Request) =>
    gate.admit(request, { kind: 'showing', keys, termsFor, judge, sessions });
  return { check, protect: (handler) => gate.protect(check, handler) };
}
