/** When each key is in force. Periods overlap, so that tokens in wallets stay good while a new key comes in. */

import { IssuerKey } from '../blind/issuer-key.ts';
import { IssuerPublicKey } from '../blind/issuer-public-key.ts';
import type { BlindScheme } from '../blind/schemes.ts';
import { invalid, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { followSchedule, type KeyPeriod, MAX_KEYS, type Schedule } from '../shared/keys/schedule.ts';
import { isConservative } from '../shared/modules/scheme-table.ts';

export { isInForce, type KeyPeriod, MAX_KEYS, type Schedule, unexpired } from '../shared/keys/schedule.ts';

/** An entry of an issuer's schedule. */
export interface ScheduledKey extends KeyPeriod {
  key: IssuerKey;
}

/** An entry of an origin's schedule. */
export interface ScheduledPublicKey extends KeyPeriod {
  publicKey: IssuerPublicKey;
}

/** All that a token request says of its key. */
export function truncatedKeyId(publicKey: IssuerPublicKey): number {
  return Number.parseInt(publicKey.keyId.slice(-2), 16);
}

/** Checks a schedule, at once if it is a list, and returns a function that gives its unexpired entries. */
export function readSchedule<Entry extends KeyPeriod>(
  schedule: Schedule<Entry>,
  field: keyof Entry & string,
  publicKeyOf: (entry: Entry) => IssuerPublicKey,
): () => Promise<Entry[]> {
  const kind =
    field === 'key'
      ? { field, Class: IssuerKey, expected: 'an IssuerKey' }
      : { field, Class: IssuerPublicKey, expected: 'an IssuerPublicKey' };
  return followSchedule(schedule, { ...kind, most: MAX_KEYS }, (live) => {
    if (new Set(live.map((entry) => truncatedKeyId(publicKeyOf(entry)))).size === live.length) return;
    throw new PqveilError(
      'invalid-argument',
      "Two keys' ids end in the same byte. Make new keys with generateNextKey().",
    );
  });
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
