import { atMost, count, invalid, named } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Handler } from '../../shared/http/http.ts';
import type { KeyPeriod, Schedule } from '../../shared/keys/schedule.ts';
import { toBase64Url } from '../../shared/modules/bytes.ts';
import { BalanceKey } from '../balance-key.ts';
import { MAX_AMOUNT } from '../checks.ts';
import type { Records } from '../records.ts';
import type { Redemption } from '../redeem.ts';
import type { Attributes, Schema, SpendPolicy } from '../types.ts';
import type { CredentialVerifier } from '../verifier.ts';
import { createDesk } from './desk.ts';
import {
  type Admission,
  type Attempt,
  Gate,
  ROUTE_OPTIONS,
  type RouteOptions,
  refusal,
  type Verdict,
} from './gate.ts';
import { type Listed, readKeys } from './keys.ts';
import { checkFunction, checkRecords } from './options.ts';
import { type AuthorizeOrder, sell } from './orders.ts';
import { type PerRequest, valueFor } from './route-policy.ts';
import { DEFAULT_PATHS, digestOf, MAX_BALANCE_KEYS } from './wire.ts';

/** What `createBalanceServer()` takes. */
export interface BalanceServerOptions<S extends Schema = Schema> extends RouteOptions {
  /** The secret keys, which share a name and a schema. A balance can be spent for as long as its key is in force. */
  keys: Schedule<KeyPeriod & { key: BalanceKey<S> }>;
  /** The store that all of the site's servers share. It keeps the orders and the spends, so it must never be lost. */
  records: Records;
  /** Says what an order buys. It runs twice or more for one balance. */
  authorize: AuthorizeOrder<S>;
  /** Where balances are sold. The default is `/balance`. */
  path?: string | undefined;
  /** Such as a `VerifierPool`. The default verifies on the calling thread. */
  verifier?: Pick<CredentialVerifier, 'verifySpend'> | undefined;
  /** For how many seconds up to three retries run the handler again. Others get only the change. The default is a day. */
  retryFor?: number | undefined;
}

/** What a route costs. */
export interface Charge<S extends Schema = Schema> {
  /** In credits, from 1 to 2^32 - 1. */
  price: PerRequest<number>;
  /** What the balance's attributes must meet. */
  policy?: PerRequest<SpendPolicy<S>> | undefined;
}

/** All that a site learns from a spend. */
export interface Paid<S extends Schema = Schema> {
  /** The price that was paid. */
  amount: number;
  /** Exactly the attributes that the policy discloses. */
  disclosed: Partial<Attributes<S>>;
  /** The same for a request and its retries. Do the work once for each. */
  paymentId: string;
  /** Whether the payment was recorded before. The handler may or may not have run then. */
  isReplay: boolean;
}

/** What `createBalanceServer()` gives. */
export interface BalanceServer<S extends Schema = Schema> {
  /** Sells balances, at `path` and everything under it. */
  handle: Handler;
  /** A handler that runs `handler` for each request that pays, and challenges every other. */
  charge(
    charge: Charge<S>,
    handler: (request: Request, payment: Paid<S>) => Response | Promise<Response>,
  ): Handler;
  /** Verifies and records a request's spend, for middleware. */
  redeem(request: Request, charge: Charge<S>): Promise<Admission<Paid<S>>>;
}

type Entry = Listed & { key: BalanceKey };

/** Without a bound, one payment would buy the same work any number of times from a handler that keeps no record. */
const MAX_RERUNS = 3;

/** Whether a payment had a rerun left, which this takes. */
async function takeRerun(records: Records, { key, notAfter }: Entry, paymentId: string): Promise<boolean> {
  const entry = { space: key.publicKey.keyId, value: new Uint8Array(), expiresAt: notAfter };
  for (let run = 0; run < MAX_RERUNS; run++) {
    if ((await records.record({ ...entry, key: await digestOf('rerun', paymentId, run) })).isNew) return true;
  }
  return false;
}

const checkPrice = (price: unknown) => atMost('price', price, MAX_AMOUNT);

/** A view of `records` that finds earlier payments, and throws `reason` in place of taking a new one. */
function readOnly(records: Records, reason: PqveilError): Pick<Records, 'record'> {
  return {
    async record({ space, key }) {
      const value = await records.lookUp({ space, key });
      if (!value) throw reason;
      return { isNew: false, value };
    },
  };
}

/** Sells balances, and charges routes to them. */
export function createBalanceServer<S extends Schema>(options: BalanceServerOptions<S>): BalanceServer<S>;
export function createBalanceServer(options: BalanceServerOptions): BalanceServer {
  named('createBalanceServer()', options, [
    ...ROUTE_OPTIONS,
    'keys',
    'records',
    'authorize',
    'path',
    'verifier',
    'retryFor',
  ]);
  const { path = DEFAULT_PATHS.balance, verifier, retryFor = 86_400 } = options;
  const gate = new Gate(options);
  const kind = { field: 'key', Class: BalanceKey, expected: 'a BalanceKey', most: MAX_BALANCE_KEYS } as const;
  const keys = readKeys(options.keys, kind, ({ key }) => key.publicKey);
  const firstKey = Array.isArray(options.keys) ? options.keys[0]?.key.publicKey : undefined;
  const records = checkRecords(options.records);
  const authorize = checkFunction('authorize', options.authorize);
  if (verifier !== undefined && typeof verifier?.verifySpend !== 'function')
    throw invalid('verifier', 'an object with a verifySpend() method', verifier);
  count('retryFor', retryFor, 0);

  async function judge({
    entry,
    proof,
    policy,
    context,
    price,
    stale,
  }: Attempt<Entry>): Promise<Verdict<Paid>> {
    const outdated =
      proof.price === price ? stale : new PqveilError('request-mismatch', 'The price has changed.');
    let result: Redemption;
    try {
      const ledger = outdated ? readOnly(records, outdated) : records;
      result = await entry.key.redeem({
        spend: proof.token,
        policy,
        context,
        records: ledger,
        expiresAt: entry.notAfter,
        verifier,
      });
    } catch (error) {
      if (outdated && error === outdated) return { refusal: outdated };
      if ((error as PqveilError)?.code !== 'invalid-token') throw error;
      return refusal('invalid-token', 'The spend is not valid for this request and its price.');
    }
    const { amount, response } = result;
    // A spend of another amount than it named is the holder's own doing. It buys nothing, and its change is not withheld.
    if (result.outcome === 'already-spent' || amount !== proof.price) {
      const catchUp = { amount, response: toBase64Url(response) };
      return { ...refusal('already-spent', 'This balance has been spent. Take its change.'), catchUp };
    }
    const { disclosed, paymentId } = result;
    const isReplay = result.outcome === 'replay';
    const isLate = Date.now() / 1000 - proof.time > retryFor;
    if (isReplay && (isLate || !(await takeRerun(records, entry, paymentId)))) return { change: response };
    return { facts: { amount, disclosed, paymentId, isReplay }, change: response };
  }

  function redeemer(charge: Charge): (request: Request) => Promise<Admission<Paid>> {
    const { price, policy: given = {} } = named('A charge', charge, ['price', 'policy']);
    if (typeof price !== 'function') checkPrice(price);
    const policy = gate.readPolicy(given, firstKey);
    const termsFor = async (request: Request, now: Date) => ({
      policy: named('policy', await valueFor(policy, request, now), ['disclose', 'where']),
      price: checkPrice(await valueFor(price, request, now)),
    });
    return (request) => gate.admit(request, { kind: 'spend', keys, termsFor, judge });
  }

  return {
    handle: createDesk(path, keys, (application) => sell(application, authorize, records)),
    charge: (charge, handler) => gate.protect(redeemer(charge), handler),
    redeem: async (request, charge) => redeemer(charge)(request),
  };
}
