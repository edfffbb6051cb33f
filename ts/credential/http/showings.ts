/** The record that lets a showing, and a rate tag, be accepted once. */
import { concat, equal, fromHex, toHex } from '../../shared/modules/bytes.ts';
import type { Records } from '../records.ts';
import type { Policy } from '../types.ts';
import { DAY_MS, epochAt, epochEnd } from './epoch.ts';
import { digestOf } from './wire.ts';

export interface Showing {
  /** The name of the keys. A key's id would give everyone a new allowance at each rotation. */
  issuer: string;
  rateLimit: Policy['rateLimit'];
  tag: string | undefined;
  context: string;
  /** The challenge's. */
  time: Date;
}

/** `same` is this very showing, and `other` is another with its rate tag. */
export type Earlier = 'none' | 'same' | 'other';

/** A rate tag is recorded with its showing's digest, so one atomic step both spends it and tells a retry apart. */
async function entryOf({ issuer, rateLimit, tag, context, time }: Showing) {
  const digest = await digestOf('showing', context);
  const epoch = rateLimit?.epoch ?? epochAt('hour', time);
  const name = rateLimit ? digestOf('tags', issuer, rateLimit.scope, epoch) : digestOf('showings', epoch);
  return {
    place: { space: toHex(await name), key: tag && rateLimit ? fromHex(tag) : digest },
    digest,
    // Long past the last challenge, so that a late retry is still recognised.
    expiresAt: new Date(epochEnd(epoch).getTime() + DAY_MS),
  };
}

function compare(stored: Uint8Array | undefined, digest: Uint8Array): Earlier {
  return stored === undefined ? 'none' : equal(stored.subarray(0, 32), digest) ? 'same' : 'other';
}

export async function findShowing(records: Records, showing: Showing): Promise<Earlier> {
  const { place, digest } = await entryOf(showing);
  return compare(await records.lookUp(place), digest);
}

/** Of simultaneous calls for one showing or one rate tag, exactly one gives `none`. */
export async function claimShowing(records: Records, showing: Showing): Promise<Earlier> {
  const { place, digest, expiresAt } = await entryOf(showing);
  const value = concat([digest, crypto.getRandomValues(new Uint8Array(16))]);
  const record = () => records.record({ ...place, value, expiresAt });
  // A call that fails may have stored its value. The random bytes show that it was this one's.
  const stored = await record().catch(record);
  return equal(stored.value, value) ? 'none' : compare(stored.value, digest);
}
