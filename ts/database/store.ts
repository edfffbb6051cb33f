/** What the stores share: their options, their methods, and when entries are removed. */

import type { RecordAddress, RecordEntry, Records } from '../credential/records.ts';
import type { SpentToken, SpentTokens } from '../privacy-pass/spent-tokens.ts';
import {
  atMost,
  checkInternal,
  count,
  type INTERNAL,
  invalid,
  optionalFunction,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { fromHex } from '../shared/modules/bytes.ts';
import type { Ledger } from './accounts.ts';
import { type Entry, type NewRecord, type Place, readClaim, readPlace, readRecord } from './entries.ts';
import { unavailable } from './errors.ts';
import { isStoreId } from './id.ts';
import { createQuota, type Draw, type Quota, type QuotaOptions } from './quota.ts';
import {
  type Charge,
  type Charged,
  createRateLimit,
  type RateLimit,
  type RateLimitOptions,
} from './rate-limit.ts';

export interface StoreOptions {
  /** The `id` that the store must have. Any other, or none, throws `wrong-store`, and nothing is made. */
  id?: string | undefined;
  /** How long a call may take before it throws `unavailable`. The default is 5,000. */
  timeoutMs?: number | undefined;
  /** How long entries outlive their key. Keep it above your clocks' skew. The default is an hour. */
  graceMs?: number | undefined;
  /** Told when an automatic removal fails, or a quota or rate limit cannot be checked. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

export interface Settings {
  id: string | undefined;
  timeoutMs: number;
  graceMs: number;
  onError(error: unknown): void;
}

/** What a place holds after a record, in hexadecimal. */
export interface Recorded {
  isNew: boolean;
  value: string;
}

/** One piece of a removal. */
export interface Removal {
  removed: number;
  hasMore: boolean;
}

/** Every call settles within the store's timeout. */
export interface Backend {
  readonly id: string;
  /** One that throws leaves no entry: it is not committed, or its entry is taken out again. */
  claim(entry: Entry): Promise<boolean>;
  /** Gives `undefined` if the space is retired. One that throws may have been committed. */
  record(record: NewRecord): Promise<Recorded | undefined>;
  lookUp(place: Place): Promise<string | undefined>;
  forget(place: Place): Promise<boolean>;
  /** Atomic. Gives the requests that are paid for, or `undefined` if the period is retired. One that throws may have been committed. */
  draw(draw: Draw): Promise<string[] | undefined>;
  /** Atomic. Gives `undefined` if the day is retired. One that throws may have been committed. */
  charge(charge: Charge): Promise<Charged | undefined>;
  /**
   * Retires keys that expired over `graceMs` ago, removes entries of retired keys, and marks those that have none left
   * as emptied, at most `limit` of each. An emptied key's row stays to refuse it, and no removal reads it again.
   */
  removeSome(graceMs: number, limit: number): Promise<Removal>;
  close(): Promise<void>;
}

export const STORE_OPTIONS = ['id', 'timeoutMs', 'graceMs', 'onError'] as const;
const MAX_TIMEOUT_MS = 3_600_000;
const ENTRIES_PER_PIECE = 1000;
const SWEEP_INTERVAL_MS = 60_000;
/** Leaves the database to claims between two pieces. */
const PAUSE_MS = 50;

export function readSettings({ id, timeoutMs = 5000, graceMs = 3_600_000, onError }: StoreOptions): Settings {
  if (id !== undefined && !isStoreId(id))
    throw invalid('id', "a store's id, which is a UUID in lower case", id);
  return {
    id,
    timeoutMs: atMost('timeoutMs', timeoutMs, MAX_TIMEOUT_MS),
    graceMs: count('graceMs', graceMs, 0),
    onError: optionalFunction('onError', onError) ?? console.error,
  };
}

export abstract class Store implements SpentTokens, Records {
  readonly #backend: Backend;
  readonly #settings: Settings;
  readonly #running = new Set<Promise<unknown>>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closing: Promise<void> | undefined;

  /** Private: use `open()` or `connect()`. */
  constructor(guard: typeof INTERNAL, backend: Backend, settings: Settings) {
    checkInternal(guard, 'SqliteSpentTokens.open() or PostgresSpentTokens.connect()');
    makeOpaque(this, 'SpentTokens');
    this.#backend = backend;
    this.#settings = settings;
    this.#sweepAfter(SWEEP_INTERVAL_MS);
  }

  /** Made at random with the database. Keep it with your keys, and give it as `id` to notice a lost store. */
  get id(): string {
    return this.#backend.id;
  }

  /** Records a token durably, and says whether this call was the first to. A retired key's never is. */
  async claim(token: SpentToken): Promise<boolean> {
    const entry = readClaim(token);
    return this.#run(() => this.#backend.claim(entry));
  }

  /**
   * Stores `value` durably unless `key` has one in this space. Gives what is stored, and whether this call stored it.
   * `expiresAt` is the whole space's, and a retired space throws `wrong-key`. After `unavailable`, a retry may find the value.
   */
  async record(entry: RecordEntry): Promise<{ isNew: boolean; value: Uint8Array }> {
    const record = readRecord(entry);
    const stored = await this.#run(() => this.#backend.record(record));
    if (stored) return { isNew: stored.isNew, value: fromHex(stored.value) };
    throw new PqveilError(
      'wrong-key',
      `The records of ${record.space} have expired, so the store refuses it for good. Use a newer key.`,
    );
  }

  /** The value that `key` has in this space, if it has one. */
  async lookUp(address: RecordAddress): Promise<Uint8Array | undefined> {
    const place = readPlace('lookUp()', address);
    const value = await this.#run(() => this.#backend.lookUp(place));
    return value === undefined ? undefined : fromHex(value);
  }

  /** Removes a record, and says whether there was one. */
  async forget(address: RecordAddress): Promise<boolean> {
    const place = readPlace('forget()', address);
    return this.#run(() => this.#backend.forget(place));
  }

  /** An issuer's `authorize`, which gives each account `limit` tokens in a period. A request's retries are free. */
  quota(options: QuotaOptions): Quota {
    return createQuota(
      options,
      this.#ledger((draw: Draw) => this.#backend.draw(draw)),
    );
  }

  /** An OPRF handler's `allow`, which lets each account try `limit` inputs in a period. */
  rateLimit(options: RateLimitOptions): RateLimit {
    return createRateLimit(
      options,
      this.#ledger((charge: Charge) => this.#backend.charge(charge)),
    );
  }

  /** Does now what the store does by itself every minute, and returns how many entries went. */
  async removeExpired(): Promise<number> {
    for (let total = 0; ; ) {
      const { removed, hasMore } = await this.#removePiece();
      total += removed;
      if (!hasMore) return total;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }

  /** Finishes the calls that it has taken, and lets go of the database. */
  close(): Promise<void> {
    clearTimeout(this.#timer);
    this.#closing ??= Promise.allSettled(this.#running).then(() => this.#backend.close());
    return this.#closing;
  }

  #ledger<Asked, Answer>(send: (asked: Asked) => Promise<Answer | undefined>): Ledger<Asked, Answer> {
    const write = async (asked: Asked) => {
      const answer = await this.#run(() => send(asked));
      if (answer) return answer;
      throw unavailable(new Error('it has swept the current period, so a clock is or was wrong'));
    };
    return { id: this.id, write, onError: this.#settings.onError };
  }

  #removePiece(): Promise<Removal> {
    return this.#run(() => this.#backend.removeSome(this.#settings.graceMs, ENTRIES_PER_PIECE));
  }

  async #run<T>(start: () => Promise<T>): Promise<T> {
    if (this.#closing) throw new PqveilError('disposed', 'This store has been closed. Open another.');
    const work = start();
    this.#running.add(work);
    return work.finally(() => this.#running.delete(work));
  }

  /** A piece at a time, on a timer that lets an idle process end. */
  #sweepAfter(delay: number): void {
    if (this.#closing) return;
    this.#timer = setTimeout(async () => {
      try {
        const { hasMore } = await this.#removePiece();
        this.#sweepAfter(hasMore ? PAUSE_MS : SWEEP_INTERVAL_MS);
      } catch (error) {
        this.#sweepAfter(SWEEP_INTERVAL_MS);
        this.#settings.onError(error);
      }
    }, delay).unref();
  }
}
