/** Calendar days, as `YYYY-MM-DD` and as the days since 0001-01-01. */

const DAY_MS = 86_400_000;
const DAYS_BEFORE_1970 = 719_162;

export function dayToDate(day: number): string {
  return new Date((day - DAYS_BEFORE_1970) * DAY_MS).toISOString().slice(0, 10);
}

/** `undefined` for anything but a real day of the years 1 to 9999. */
export function dateToDay(date: unknown): number | undefined {
  if (typeof date !== 'string' || !/^\d{4}-\d\d-\d\d$/.test(date)) return undefined;
  const day = Date.parse(date) / DAY_MS + DAYS_BEFORE_1970;
  // Some engines read 30 February as a day in March.
  return day >= 0 && dayToDate(day) === date ? day : undefined;
}
