/** Checks of what several servers take. */
import { invalid, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Records } from '../records.ts';
import { MAX_NAME_LENGTH } from './wire.ts';

export function checkRecords(records: Records): Records {
  if (typeof records?.record === 'function' && typeof records.lookUp === 'function') return records;
  throw invalid('records', 'a store, such as SqliteSpentTokens', records);
}

export function checkFunction<F>(name: string, value: F): F {
  if (typeof value === 'function') return value;
  throw invalid(name, 'a function', value);
}

/** A person or an order. An empty name would be shared by everyone whose own is missing. */
export function checkName(name: string, value: unknown): string {
  if (typeof value === 'string' && value !== '' && value.length <= MAX_NAME_LENGTH) return value;
  throw new PqveilError(
    'invalid-argument',
    `${name} must be a string of 1 to ${MAX_NAME_LENGTH} characters.`,
  );
}

export function checkOrigin(origin: string): URL {
  const url = URL.canParse(string('origin', origin)) && new URL(origin);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new PqveilError(
    'invalid-argument',
    'origin must be the address that browsers use, like "https://site.example", with no path.',
  );
}
