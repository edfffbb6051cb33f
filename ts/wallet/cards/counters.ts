/** The counters of rate limits. A counter that is shown twice gives one tag twice, which links the two showings. */
import { DAY_MS, epochEnd } from '../../credential/http/epoch.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { draw } from '../../shared/keys/draw.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import { type CountersRecord, countersId } from './records.ts';
import type { Allowance } from './types.ts';

/** Counters outlast their epoch by this much, in case the clock is set back. */
const GRACE_MS = DAY_MS;

export interface RateLimit {
  scope: string;
  epoch: string;
  limit: number;
}

/** What has been used. It stores nothing, so a site cannot leave a mark without the user's consent. */
export async function readCounters(
  tx: Transaction,
  secretId: string,
  { scope, epoch, limit }: RateLimit,
): Promise<CountersRecord> {
  const id = countersId({ secretId, scope, epoch });
  const stored = await tx.get('counters', id);
  if (!stored) return { id, secretId, scope, epoch, limit, used: [], endsAt: epochEnd(epoch).getTime() };
  if (stored.limit === limit) return stored;
  // A site that could vary the limit could steer a user to a counter, and know the user by it.
  const message = `The site changed its limit from ${stored.limit} to ${limit} within ${epoch}. Try again once that has ended.`;
  throw new PqveilError('forbidden', message);
}

/** Whether `id` is that of these counters, or of the same allowance in another epoch. */
export function isOfAllowance(id: string, { secretId, scope }: CountersRecord): boolean {
  const [theirSecretId, theirScope] = id.startsWith('[') ? JSON.parse(id) : [];
  return theirSecretId === secretId && theirScope === scope;
}

export function unused({ limit, used }: CountersRecord): number[] {
  const taken = new Set(used);
  return Array.from({ length: limit }, (_, counter) => counter).filter((counter) => !taken.has(counter));
}

export function exhausted({ limit, scope, endsAt }: CountersRecord): PqveilError {
  const message = `All ${limit} showings for ${scope} are used. Try again after ${new Date(endsAt).toISOString()}.`;
  return new PqveilError('rate-limited', message, {
    retryAfter: Math.max(0, Math.ceil((endsAt - Date.now()) / 1000)),
  });
}

/** At random, so that two devices seldom choose the same one, and a clash does not tell how many came before. */
export function pickCounter(counters: CountersRecord): number {
  const [counter] = draw(unused(counters), 1);
  if (counter === undefined) throw exhausted(counters);
  return counter;
}

/** Says whether the counter was still free. */
export async function takeCounter(tx: Transaction, seen: CountersRecord, counter: number): Promise<boolean> {
  const counters = await readCounters(tx, seen.secretId, seen);
  if (counters.used.includes(counter)) return false;
  tx.put('counters', withUsed(counters, [counter]));
  // A site has just agreed with this clock on the epoch, so a clock that is far ahead prunes nothing.
  await tx.deleteEnded('counters', Date.now() - GRACE_MS);
  return true;
}

export function withUsed(counters: CountersRecord, more: number[]): CountersRecord {
  return { ...counters, used: [...new Set([...counters.used, ...more])].sort((a, b) => a - b) };
}

export function allowances({ db }: Services): Promise<Allowance[]> {
  return db.read(async (tx) => {
    const issuers = new Map((await tx.all('secrets')).map(({ id, issuer }) => [id, issuer]));
    const current = (await tx.all('counters')).filter(({ endsAt }) => endsAt > Date.now());
    return current.map((counters) => {
      const { secretId, scope, epoch, limit, endsAt } = counters;
      return {
        issuer: issuers.get(secretId) as string,
        scope,
        epoch,
        limit,
        left: unused(counters).length,
        endsAt,
      };
    });
  });
}
