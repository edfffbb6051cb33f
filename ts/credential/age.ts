/** Days and ages, for policies. An instant is on two days at once around the world, so each needs a time zone. */
import { count, named, string } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { instant, quoted } from './checks.ts';
import { dateToDay } from './dates.ts';

/** Where and when a day is taken. */
export interface DayOptions {
  /** A name such as `Europe/Paris` or `UTC`. */
  timeZone: string;
  /** The default is the present. */
  now?: Date | undefined;
}

function formatIn(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  } catch (cause) {
    const message = `${quoted(timeZone)} is no time zone. Use a name such as Europe/Paris or UTC.`;
    throw new PqveilError('invalid-argument', message, { cause });
  }
}

function yearsAgo(call: string, years: number, options: DayOptions): string {
  const { timeZone, now = new Date() } = named(call, options, ['timeZone', 'now']);
  const moment = instant('now', now);
  const parts = formatIn(string('timeZone', timeZone)).formatToParts(moment);
  const { year, month, day } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  const start = `${String(Number(year) - years).padStart(4, '0')}-${month}-`;
  // Only 29 February is missing from some years. Whoever was born on 1 March of such a year is still too young.
  const date = [start + day, `${start}28`].find((each) => dateToDay(each) !== undefined);
  // Years before the year 1 are formatted without a sign.
  if (date && moment.getUTCFullYear() > 1) return date;
  throw new PqveilError(
    'invalid-argument',
    `${call} needs a day in the years 2 to 9999. Check its arguments.`,
  );
}

/** The day in a time zone, as `YYYY-MM-DD`. `where: { expires: { atLeast: today(…) } }` refuses what has expired. */
export function today(options: DayOptions): string {
  return yearsAgo('today()', 0, options);
}

/**
 * The condition on a date of birth that its holder is at least `years` old today, so call it anew for each policy.
 * Whoever was born on 29 February gains a year on 1 March, unless it is a leap year.
 */
export function ageAtLeast(years: number, options: DayOptions): { atMost: string } {
  return { atMost: yearsAgo('ageAtLeast()', count('years', years, 0), options) };
}
