/** What the stores share: their options, the checks of a claim, and when entries are removed. */

import type { SpentToken, SpentTokens } from '../privacy-pass/spent-tokens.ts';
import {
  anyBytes,
  atMost,
  checkInternal,
  count,
  type INTERNAL,
  invalid,
  named,
  optionalFunction,
  string,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { toHex } from '../shared/modules/bytes.ts';
import { isStoreId } from './id.ts';

export interface StoreOptions {
  /** The `id` that the store must have. Any other, or none, throws `wrong-store`, and nothing is made. */
  id?: string | undefined;
  /** How long a claim may take before it throws `unavailable`. The default is 5,000. */
  timeoutMs?: number | undefined;
  /** How long entries outlive their key. Keep it above your clocks' skew. The default is an hour. */
  graceMs?: number | undefined;
  /** Told when an automatic removal fails. The default is `console.error`. */
  onError?: ((error: unknown) => void) | undefined;
}

export interface Settings {
  id: string | undefined;
  timeoutMs: number;
  graceMs: number;
  onError(error: unknown): void;
}

/** A checked claim. `keyId` and `nonce` are 64 hexadecimal digits, and `expiresAt` is whole milliseconds. */
export interface Entry {
  keyId: string;
  nonce: string;
  expiresAt: number;
}

/** Every call settles within the store's timeout. */
export interface Backend {
  readonly id: string;
  /** One that throws leaves no entry: it is not committed, or its entry is taken out again. */
  claim(entry: Entry): Promise<boolean>;
  /** Retires the keys that expired over `graceMs` ago, and then removes at most `limit` entries of retired keys. */
  removeSome(graceMs: number, limit: number): Promise<number>;
  close(): Promise<void>;
}

export const STORE_OPTIONS = ['id', 'timeoutMs', 'graceMs', 'onError'] as const;
/** Past every Date, so that the later of two expiries is simply the larger. */
const NEVER = Number.MAX_SAFE_INTEGER;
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

function readEntry(token: SpentToken): Entry {
  const { keyId, nonce, expiresAt } = named('claim()', token, ['keyId', 'nonce', 'expiresAt']);
  if (anyBytes('nonce', nonce).length !== 32 || !/^[\da-f]{64}$/i.test(string('keyId', keyId)))
    throw new PqveilError('invalid-argument', 'nonce must have 32 bytes, and keyId 64 hexadecimal digits.');
  const time = expiresAt === undefined ? NEVER : expiresAt instanceof Date && expiresAt.getTime();
  if (!Number.isSafeInteger(time)) throw invalid('expiresAt', 'a valid Date', expiresAt);
  return { keyId, nonce: toHex(nonce), expiresAt: Number(time) };
}

export abstract class Store implements SpentTokens {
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
    const entry = readEntry(token);
    return this.#run(() => this.#backend.claim(entry));
  }

  /** Does now what the store does by itself every minute, and returns how many entries went. */
  async removeExpired(): Promise<number> {
    for (let total = 0; ; ) {
      const removed = await this.#removePiece();
      total += removed;
      if (removed < ENTRIES_PER_PIECE) return total;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  }

  /** Finishes the claims that it has taken, and lets go of the database. */
  close(): Promise<void> {
    clearTimeout(this.#timer);
    this.#closing ??= Promise.allSettled(this.#running).then(() => this.#backend.close());
    return this.#closing;
  }

  #removePiece(): Promise<number> {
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
        const isDone = (await this.#removePiece()) < ENTRIES_PER_PIECE;
        this.#sweepAfter(isDone ? SWEEP_INTERVAL_MS : PAUSE_MS);
      } catch (error) {
        this.#sweepAfter(SWEEP_INTERVAL_MS);
        this.#settings.onError(error);
      }
    }, delay).unref();
  }
}
