/** Lists of keys with the period in which each is in force, for any kind of key. */

import { invalid, named, within } from '../checks/arguments.ts';
import { PqveilError } from '../checks/error.ts';

/** When a key is in force. */
export interface KeyPeriod {
  /** When the key comes into force. The default is always. */
  notBefore?: Date | undefined;
  /** When its tokens expire, and the record of those that were spent with them. The default is never. */
  notAfter?: Date | undefined;
}

/** A list, or a function that gives the current one for every request. */
export type Schedule<Entry> = readonly Entry[] | (() => readonly Entry[] | Promise<readonly Entry[]>);

/** The most unexpired keys of one issuer. Each splits its users into one more group that it can tell apart. */
export const MAX_KEYS = 4;
/** With the expired ones. A function's list is checked again for every request. */
const MAX_ENTRIES = 10_000;

export function isInForce({ notBefore }: KeyPeriod): boolean {
  return (notBefore?.getTime() ?? 0) <= Date.now();
}

/** The entries that have not expired, the newest first. Of two with one start, the one listed first leads. */
export function unexpired<Entry extends KeyPeriod>(entries: readonly Entry[]): Entry[] {
  const start = ({ notBefore }: KeyPeriod) => notBefore?.getTime() ?? 0;
  return entries
    .filter(({ notAfter }) => !notAfter || Date.now() < notAfter.getTime())
    .sort((a, b) => start(b) - start(a));
}

/** What a schedule holds. */
export interface KeyKind<Entry> {
  field: keyof Entry & string;
  Class: abstract new (...parts: never[]) => unknown;
  /** The class, as an error names it. */
  expected: string;
  /** How many may be unexpired at once. */
  most: number;
}

function checkEntries<Entry extends KeyPeriod>(entries: readonly Entry[], kind: KeyKind<Entry>): void {
  const { field, Class, expected } = kind;
  if (!Array.isArray(entries))
    throw invalid('keys', `an array of { ${field}, notBefore, notAfter }`, entries);
  for (const entry of within<readonly Entry[]>('keys', entries, MAX_ENTRIES)) {
    if (!(Object(entry)[field] instanceof Class))
      throw invalid(`The ${field} of each entry in keys`, expected, Object(entry)[field]);
    const { notBefore, notAfter } = named('An entry in keys', entry, [field, 'notBefore', 'notAfter']);
    for (const date of [notBefore, notAfter]) {
      const isValid = date === undefined || (date instanceof Date && !Number.isNaN(date.getTime()));
      if (!isValid) throw invalid('notBefore and notAfter', 'valid Dates', date);
    }
    if (notBefore && notAfter && notBefore >= notAfter)
      throw new PqveilError('invalid-argument', 'notBefore must come before notAfter.');
  }
}

/**
 * Checks a schedule, at once if it is a list, and returns a function that gives its unexpired entries. `checkTogether`
 * throws if those cannot be served side by side.
 */
export function followSchedule<Entry extends KeyPeriod>(
  schedule: Schedule<Entry>,
  kind: KeyKind<Entry>,
  checkTogether: (live: readonly Entry[]) => void,
): () => Promise<Entry[]> {
  const current = (entries: readonly Entry[]) => {
    checkEntries(entries, kind);
    const live = unexpired(entries);
    if (live.length > kind.most)
      throw new PqveilError(
        'too-many-keys',
        `Clients accept at most ${kind.most} unexpired keys. Retire one.`,
      );
    checkTogether(live);
    return live;
  };
  if (typeof schedule === 'function') return async () => current(await schedule());
  const entries = current(schedule).map((entry) => ({ ...entry }));
  return async () => unexpired(entries);
}
