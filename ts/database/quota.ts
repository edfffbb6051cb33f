/**
 * An issuer's quota, kept as records so that it is swept as they are. A period's space has each account's count. A
 * month's space has a note of each request that was paid for, which outlasts any period so that a late retry is free.
 */
import { createHash, createHmac } from 'node:crypto';
import { epochAt, epochEnd, isPeriod, type Period } from '../credential/http/epoch.ts';
import type { IssuanceAttempt } from '../privacy-pass/issuer.ts';
import {
  type BytesOrString,
  count,
  input,
  invalid,
  named,
  optionalString,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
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

interface Ledger {
  id: string;
  /** Gives those of the `requests` that are paid for, now or before. */
  draw(draw: Draw): Promise<string[]>;
  onError(error: unknown): void;
}

const LEAST_SECRET_BYTES = 16;
const spell = (parts: string[]) => JSON.stringify(['pqveil-quota-1', ...parts]);
const spaceOf = (...parts: string[]) => createHash('sha256').update(spell(parts)).digest('hex');

/** Next month's is searched too, since another server's clock may be there already. */
function notesAt(now: Date): Draw['notes'] {
  const months = [-1, 0, 1].map((later) =>
    epochAt('month', new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + later))),
  );
  const searched = months.map((month) => spaceOf('requests', month));
  return { space: searched[1], expiresAt: epochEnd(months[2]).getTime(), searched };
}

function readSecret(secret: unknown): Uint8Array {
  if (secret === undefined) return new Uint8Array();
  const bytes = input('secret', secret);
  if (bytes.length >= LEAST_SECRET_BYTES) return bytes;
  throw new PqveilError('invalid-argument', `secret must have at least ${LEAST_SECRET_BYTES} bytes.`);
}

export function createQuota(options: QuotaOptions, ledger: Ledger): Quota {
  const known = ['limit', 'per', 'account', 'name', 'secret'] as const;
  const { limit, per, account: accountOf } = named('quota()', options, known);
  if (typeof limit !== 'function') count('limit', limit, 0);
  if (!isPeriod(per))
    throw new PqveilError('invalid-argument', 'per must be "hour", "day", "week" or "month".');
  if (typeof accountOf !== 'function')
    throw invalid('account', "a function that gives a request's account", accountOf);
  const name = optionalString('name', options.name) ?? '';
  const key = createHmac('sha256', ledger.id).update(readSecret(options.secret)).digest();

  /** The client learns only that it should try again, which costs it nothing even if this draw was committed. */
  function asBusy(error: unknown): never {
    if (Object(error).code !== 'unavailable') throw error;
    ledger.onError(error);
    throw new PqveilError('busy', 'The quota cannot be checked now. Try again shortly.', { retryAfter: 1 });
  }

  return async (attempt) => {
    if (!Array.isArray(attempt?.requestIds))
      throw invalid('The attempt', "what an issuer gives its authorize, with 'requestIds'", attempt);
    const { request } = attempt;
    const ids = [...new Set(attempt.requestIds)].map((id) => string('Each request id', id));
    const account = await accountOf(request);
    if ([undefined, null, false, ''].includes(account) || ids.length === 0) return [];
    const checked = string('The result of account()', account);
    const most =
      typeof limit === 'function' ? count('The result of limit()', await limit(checked, request), 0) : limit;

    const now = new Date();
    const epoch = epochAt(per, now);
    const endsAt = epochEnd(epoch);
    const digestOf = (...parts: string[]) =>
      createHmac('sha256', key)
        .update(spell([name, per, checked, ...parts]))
        .digest('hex');
    const requests = ids.map((id) => digestOf('request', id));
    const counter = {
      space: spaceOf('counts', epoch),
      key: digestOf('count', epoch),
      expiresAt: endsAt.getTime(),
    };
    const draw = { account: digestOf(), limit: most, counter, requests, notes: notesAt(now) };
    const paid = new Set(await ledger.draw(draw).catch(asBusy));
    if (paid.size > 0) return ids.filter((_, index) => paid.has(requests[index]));
    throw new PqveilError('rate-limited', `This account has had its tokens until ${endsAt.toISOString()}.`, {
      retryAfter: Math.max(1, Math.ceil((endsAt.getTime() - Date.now()) / 1000)),
    });
  };
}
