/** The periods of rate limits. They follow UTC's calendar, so that a holder can check one by its own clock. */

/** How long a rate limit's allowance lasts. A week starts on Monday, and all are in UTC. */
export type Period = 'hour' | 'day' | 'week' | 'month';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
const LENGTHS_MS = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS };
/** 1970 began on a Thursday. */
const FIRST_MONDAY_MS = 4 * DAY_MS;

export const isPeriod = (value: unknown): value is Period =>
  ['hour', 'day', 'week', 'month'].includes(value as string);

/** The start of the period that holds `time`, or of one so many `later`. */
function startOf(per: Period, time: Date, later = 0): Date {
  if (per === 'month') return new Date(Date.UTC(time.getUTCFullYear(), time.getUTCMonth() + later));
  const index = Math.floor((time.getTime() - FIRST_MONDAY_MS) / LENGTHS_MS[per]);
  return new Date(FIRST_MONDAY_MS + (index + later) * LENGTHS_MS[per]);
}

/** Such as `day:2027-01-31T00`. */
export function epochAt(per: Period, time: Date): string {
  return `${per}:${startOf(per, time).toISOString().slice(0, 13)}`;
}

/** Whether `epoch` is the one spelling of a period that holds `time`. */
export function isEpochAt(epoch: string, time: Date): boolean {
  const [per] = epoch.split(':', 1);
  return isPeriod(per) && epoch === epochAt(per, time);
}

/** For an epoch that `epochAt()` made or `isEpochAt()` passed. */
export function epochEnd(epoch: string): Date {
  const [per, start] = epoch.split(':');
  return startOf(per as Period, new Date(`${start}:00Z`), 1);
}
