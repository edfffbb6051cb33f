/**
 * An issuer's quota, kept as records so that it is swept as they are. A period's space has each account's count. A
 * month's space has a note of each request that was paid for, which outlasts any period so that a late retry is free.
 */
import { epochAt, epochEnd, isPeriod, type Period } from '../credential/http/epoch.ts';
import type { IssuanceAttempt } from '../privacy-pass/issuer.ts';
import {
  type BytesOrString,
  count,
  invalid,
  named,
  optionalString,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { keyedDigests, type Ledger, readAccount, secondsUntil, spaceOf, writeOrBusy } from './accounts.ts';
import type { Place } from './entries.ts';

/** What `quota()` takes. */
export interface QuotaOptions {
  /** Tokens for one account in one period. A function can give each account its own number. */
  limit: number | ((account: string, request: Request) => number | Promise<number>);
  /** The period, by UTC's calendar. A week starts on Monday. */
  per: Period;
  /** The id of the account that is logged in. With none, the request gets 403. */
  account: (request: Request) => string | undefined | null | Promise<string | undefined | null>;
  /** Quotas of one store share their counts if they have the same `per` and `name`. */
  name?: string | undefined;
  /** At least 16 bytes. Without it, a copy of the database lets one test guesses of accounts. A new one resets the counts. */
  secret?: BytesOrString | undefined;
}

/** An issuer's `authorize`. It gives the ids of the requests to answer. */
export type Quota = (attempt: Pick<IssuanceAttempt, 'request' | 'requestIds'>) => Promise<string[]>;

/** One batch's call on a quota. Every string is 64 hexadecimal digits. */
export interface Draw {
  /** The same in every period, and never stored. Draws of one account take turns. */
  account: string;
  limit: number;
  /** Its value is the number of tokens given, in 8 bytes, big-endian. */
  counter: Place & { expiresAt: number };
  /** The keys of the requests' notes, without repeats. The first are paid for first. */
  requests: string[];
  /** Where new notes go, and every space that may have one already. */
  notes: { space: string; expiresAt: number; searched: string[] };
}

/** Next month's is searched too, since another server's clock may be there already. */
function notesAt(now: Date): Draw['notes'] {
  const months = [-1, 0, 1].map((later) =>
    epochAt('month', new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + later))),
  );
  const searched = months.map((month) => spaceOf('requests', month));
  return { space: searched[1], expiresAt: epochEnd(months[2]).getTime(), searched };
}

export function createQuota(options: QuotaOptions, ledger: Ledger<Draw, string[]>): Quota {
  const known = ['limit', 'per', 'account', 'name', 'secret'] as const;
  const { limit, per, account: accountOf } = named('quota()', options, known);
  if (typeof limit !== 'function') count('limit', limit, 0);
  if (!isPeriod(per))
    throw new PqveilError('invalid-argument', 'per must be "hour", "day", "week" or "month".');
  if (typeof accountOf !== 'function')
    throw invalid('account', "a function that gives a request's account", accountOf);
  const name = optionalString('name', options.name) ?? '';
  const keyed = keyedDigests(ledger.id, options.secret);

  return async (attempt) => {
    if (!Array.isArray(attempt?.requestIds))
      throw invalid('The attempt', "what an issuer gives its authorize, with 'requestIds'", attempt);
    const { request } = attempt;
    const ids = [...new Set(attempt.requestIds)].map((id) => string('Each request id', id));
    const account = readAccount(await accountOf(request));
    if (account === undefined || ids.length === 0) return [];
    const most =
      typeof limit === 'function' ? count('The result of limit()', await limit(account, request), 0) : limit;

    const now = new Date();
    const epoch = epochAt(per, now);
    const endsAt = epochEnd(epoch);
    const digestOf = (...parts: string[]) => keyed(name, per, account, ...parts);
    const requests = ids.map((id) => digestOf('request', id));
    const counter = {
      space: spaceOf('counts', epoch),
      key: digestOf('count', epoch),
      expiresAt: endsAt.getTime(),
    };
    const draw = { account: digestOf(), limit: most, counter, requests, notes: notesAt(now) };
    // A retry after a failure costs nothing, even if this draw was committed.
    const paid = new Set(await writeOrBusy(ledger, draw, 'quota'));
    if (paid.size > 0) return ids.filter((_, index) => paid.has(requests[index]));
    throw new PqveilError('rate-limited', `This account has had its tokens until ${endsAt.toISOString()}.`, {
      retryAfter: secondsUntil(endsAt.getTime()),
    });
  };
}
