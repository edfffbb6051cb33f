/** When each key is in force. Periods overlap, so that tokens in wallets stay good while a new key comes in. */

import { IssuerKey } from '../blind/issuer-key.ts';
import { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import type { BlindScheme } from '../blind/schemes.ts';
import { invalid, named, within } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { isConservative } from '../shared/modules/scheme-table.ts';

/** When a key is in force. */
export interface KeyPeriod {
  /** When the key comes into force. The default is always. */
  notBefore?: Date | undefined;
  /** When its tokens expire, and the record of those that were spent with them. The default is never. */
  notAfter?: Date | undefined;
}

/** An entry of an issuer's schedule. */
export interface ScheduledKey extends KeyPeriod {
  key: IssuerKey;
}

/** An entry of an origin's schedule. */
export interface ScheduledPublicKey extends KeyPeriod {
  publicKey: IssuerPublicKey;
}

/** A list, or a function that gives the current one for every request. */
export type Schedule<Entry> = readonly Entry[] | (() => readonly Entry[] | Promise<readonly Entry[]>);

/** The most unexpired keys of one issuer. Each splits its users into one more group that it can tell apart. */
export const MAX_KEYS = 4;
/** With the expired ones. A function's list is checked again for every request. */
const MAX_ENTRIES = 10_000;

/** All that a token request says of its key. */
export function truncatedKeyId(publicKey: IssuerPublicKey): number {
  return Number.parseInt(publicKey.keyId.slice(-2), 16);
}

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

function checkEntries<Entry extends KeyPeriod>(entries: readonly Entry[], field: keyof Entry & string): void {
  if (!Array.isArray(entries))
    throw invalid('keys', `an array of { ${field}, notBefore, notAfter }`, entries);
  for (const entry of within<readonly Entry[]>('keys', entries, MAX_ENTRIES)) {
    const [Class, expected] =
      field === 'key' ? [IssuerKey, 'an IssuerKey'] : [IssuerPublicKey, 'an IssuerPublicKey'];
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

/** Checks a schedule, at once if it is a list, and returns a function that gives its unexpired entries. */
export function readSchedule<Entry extends KeyPeriod>(
  schedule: Schedule<Entry>,
  field: keyof Entry & string,
  publicKeyOf: (entry: Entry) => IssuerPublicKey,
): () => Promise<Entry[]> {
  const current = (entries: readonly Entry[]) => {
    checkEntries(entries, field);
    const live = unexpired(entries);
    if (live.length > MAX_KEYS)
      throw new PqveilError(
        'too-many-keys',
        `Clients accept at most ${MAX_KEYS} unexpired keys. Retire one.`,
      );
    if (new Set(live.map((entry) => truncatedKeyId(publicKeyOf(entry)))).size < live.length) {
      throw new PqveilError(
        'invalid-argument',
        "Two keys' ids end in the same byte. Make new keys with generateNextKey().",
      );
    }
    return live;
  };
  if (typeof schedule === 'function') return async () => current(await schedule());
  const entries = current(schedule).map((entry) => ({ ...entry }));
  return async () => unexpired(entries);
}

/** Whether a key of `scheme` that follows `last` traces by default. In format 1 tracing was nobody's choice. */
export function inheritsTracing(last: IssuerPublicKey | undefined, scheme = last?.scheme): boolean {
  return last?.format === 2 && last.tracing && !isConservative(String(scheme));
}

/**
 * A new issuer key whose id ends in another byte than those of the keys that it will be served `beside`. By default it
 * has the first one's `scheme`, and traces if that one was generated with `tracing`.
 */
export async function generateNextKey(options: {
  beside: readonly IssuerPublicKey[];
  scheme?: BlindScheme | undefined;
  tracing?: boolean | undefined;
}): Promise<IssuerKey> {
  const { beside, scheme } = named('generateNextKey()', options, ['beside', 'scheme', 'tracing']);
  if (
    !Array.isArray(beside) ||
    beside.length > 128 ||
    !beside.every((key) => key instanceof IssuerPublicKey)
  ) {
    throw invalid('beside', 'an array of at most 128 IssuerPublicKeys', beside);
  }
  const { tracing = inheritsTracing(beside[0], scheme) } = options;
  const taken = beside.map(truncatedKeyId);
  for (;;) {
    const key = await IssuerKey.generate({ scheme: scheme ?? beside[0]?.scheme, tracing });
    if (!taken.includes(truncatedKeyId(key.publicKey))) return key;
    key.dispose();
  }
}
