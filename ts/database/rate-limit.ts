/**
 * An OPRF's rate limit, kept as records so that it is swept as they are. An account's period starts at its first
 * charge, so its count may lie in yesterday's space.
 */
import { DAY_MS, epochAt, epochEnd, HOUR_MS } from '../credential/http/epoch.ts';
import type { Allowance, OprfAttempt } from '../oprf/handler.ts';
import {
  type BytesOrString,
  count,
  invalid,
  named,
  optionalFunction,
  optionalString,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { keyedDigests, type Ledger, readAccount, secondsUntil, spaceOf, writeOrBusy } from './accounts.ts';
import type { Place } from './entries.ts';

/** What `rateLimit()` takes. */
export interface RateLimitOptions {
  /** What one account may spend in one period: 1 for each input, and 1 for opening a session. */
  limit: number;
  /** The period, which starts at an account's first request. */
  per: 'minute' | 'hour' | 'day';
  /** The id of the account that is logged in. With none, the request gets 403. By default, each OPRF key is an account. */
  account?:
    | ((request: Request) => string | undefined | null | Promise<string | undefined | null>)
    | undefined;
  /** Rate limits of one store share their counts if they have the same `per` and `name`. */
  name?: string | undefined;
  /** At least 16 bytes. Without it, a copy of the database lets one test guesses of accounts. A new one resets the counts. */
  secret?: BytesOrString | undefined;
}

/** An OPRF handler's `allow`. */
export type RateLimit = (attempt: Pick<OprfAttempt, 'request' | 'cost' | 'keyId'>) => Promise<Allowance>;

/** One request's call on a rate limit, which is paid whole or not at all. */
export interface Charge {
  cost: number;
  limit: number;
  /** Its value is what was spent and when the period ends, each in 8 bytes, big-endian. Charges of one key take turns. */
  counter: Place & { expiresAt: number };
  /** Every space that may have the count. Of those whose period ends after `now`, the highest holds. */
  searched: string[];
  now: number;
  /** When the period ends, if this charge starts it. */
  endsAt: number;
}

export interface Charged {
  isPaid: boolean;
  endsAt: number;
}

const PERIODS_MS = new Map([
  ['minute', 60_000],
  ['hour', HOUR_MS],
  ['day', DAY_MS],
]);

export function createRateLimit(options: RateLimitOptions, ledger: Ledger<Charge, Charged>): RateLimit {
  const { per } = named('rateLimit()', options, ['limit', 'per', 'account', 'name', 'secret']);
  const limit = count('limit', options.limit, 0);
  const periodMs = PERIODS_MS.get(per);
  if (!periodMs) throw new PqveilError('invalid-argument', 'per must be "minute", "hour" or "day".');
  const accountOf = optionalFunction('account', options.account);
  const name = optionalString('name', options.name) ?? '';
  const digestOf = keyedDigests(ledger.id, options.secret);

  return async (attempt) => {
    if (attempt?.cost === undefined)
      throw invalid('The attempt', "what an OPRF handler gives its allow, with 'cost'", attempt);
    const cost = count('cost', attempt.cost, 1);
    const account = accountOf
      ? readAccount(await accountOf(attempt.request))
      : string('keyId', attempt.keyId);
    if (account === undefined)
      throw new PqveilError('forbidden', 'This request has no account. Log in first.');
    // No wait would help.
    if (cost > limit) return false;

    const now = Date.now();
    // Tomorrow's is searched too, since another server's clock may be there already.
    const days = [-1, 0, 1].map((later) => epochAt('day', new Date(now + later * DAY_MS)));
    const searched = days.map((day) => spaceOf('rates', day));
    const counter = {
      space: searched[1],
      key: digestOf(name, per, account, 'rate'),
      expiresAt: epochEnd(days[2]).getTime(),
    };
    const charge = { cost, limit, counter, searched, now, endsAt: now + periodMs };
    const { isPaid, endsAt } = await writeOrBusy(ledger, charge, 'rate limit');
    return isPaid || { retryAfter: secondsUntil(endsAt) };
  };
}
