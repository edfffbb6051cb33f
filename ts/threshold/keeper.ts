/**
 * Keeps a party's concurrent requests from undoing each other's work on its store.
 *
 * Each request votes for an epoch, and erases the other once all members have. So two honest parties could end in
 * different epochs only if one of them voted for both in requests that overlap. That is what a {@link Visit} refuses.
 */
import { encoding } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { unlessAborted, unlessLate } from '../shared/checks/signal.ts';

/** Where a party's share lives. Only one {@link Party} may use it at a time. */
export interface ShareStore {
  /**
   * What was last saved, or `undefined` if nothing ever was. It is called for each request: give a fresh copy,
   * which is wiped after use.
   */
  load(): Promise<Uint8Array | undefined>;
  /** Replaces the share atomically, and resolves once that is durable. Copy the bytes: they are wiped afterwards. */
  save(share: Uint8Array): Promise<void>;
}

/** One request's use of the store. */
export interface Visit {
  /** Throws if, since this request began, the party has voted for another epoch or begun to make a new one. */
  vote(epoch: string): void;
  /** Epochs that differ because the request raced a refresh are no fault of any store. */
  explain(error: unknown): unknown;
  end(): void;
}

/** Stands for the epoch that a set-up, a refresh or a change of members is about to make. */
const NEXT = 'next';

const busy = (problem: string) => new PqveilError('busy', `${problem} Try again.`);
const raced = () => busy('The parties changed their epoch as this request began.');

export class Keeper {
  readonly #store: ShareStore;
  /** For each running request, the epochs that were voted for since it began. */
  readonly #votes = new Set<Set<string>>();
  #rekeying: Promise<void> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** Whether the store gives out its only copy, which it would lose to a wipe. A save may change that. */
  #lends: boolean | undefined;

  constructor(store: ShareStore) {
    this.#store = store;
  }

  /** Waits for the making of an epoch to end, since that runs alone. */
  async begin(isRekeying: boolean, timeoutMs: number, signal: AbortSignal | undefined): Promise<Visit> {
    const underWay = () => busy('A set-up, a refresh or a change of members is under way.');
    const rekeying = this.#rekeying;
    if (rekeying && !isRekeying) await unlessAborted(signal, () => unlessLate(timeoutMs, rekeying, underWay));
    if (this.#rekeying) throw underWay();
    if (isRekeying) return this.#beginRekeying();
    const seen = new Set<string>();
    this.#votes.add(seen);
    return {
      vote: (epoch) => {
        if (seen.size > Number(seen.has(epoch))) throw raced();
        this.#announce(epoch);
      },
      explain: (error) =>
        (rekeying || seen.has(NEXT)) && (error as PqveilError).code === 'wrong-epoch' ? raced() : error,
      end: () => this.#votes.delete(seen),
    };
  }

  /** Wipes the share as soon as `use` returns, even if it returns a promise. An old epoch must not linger. */
  async withShare<T>(timeoutMs: number, use: (share: Uint8Array | undefined) => T): Promise<T> {
    const share = await this.#inTurn('read', timeoutMs, () => this.#read());
    try {
      return use(share);
    } finally {
      share?.fill(0);
    }
  }

  save(share: Uint8Array, timeoutMs: number): Promise<void> {
    // A slow save goes on after its caller has given up and wiped the original.
    const copy = share.slice();
    return this.#inTurn('saved', timeoutMs, async () => {
      this.#lends = undefined;
      try {
        await this.#store.save(copy);
      } finally {
        copy.fill(0);
      }
    });
  }

  async #read(): Promise<Uint8Array | undefined> {
    const loaded = await this.#store.load();
    if (loaded === undefined) return undefined;
    const share = encoding('The stored share', loaded);
    this.#lends ??= await this.#givesAgain(share);
    return this.#lends ? new Uint8Array(share) : share;
  }

  /** Whether a second load gives the very same memory. */
  async #givesAgain(share: Uint8Array): Promise<boolean> {
    const again = await this.#store.load();
    const isSame = again?.buffer === share.buffer && again.byteOffset === share.byteOffset;
    if (!isSame) again?.fill(0);
    return isSame;
  }

  #beginRekeying(): Visit {
    let wake = () => {};
    this.#rekeying = new Promise((resolve) => {
      wake = resolve;
    });
    this.#announce(NEXT);
    return {
      vote: () => {},
      explain: (error) => error,
      end: () => {
        this.#rekeying = undefined;
        wake();
      },
    };
  }

  #announce(epoch: string): void {
    for (const seen of this.#votes) seen.add(epoch);
  }

  #inTurn<T>(verb: string, timeoutMs: number, work: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(work).catch((cause: unknown) => {
      if (cause instanceof PqveilError) throw cause;
      throw new PqveilError(
        'storage-failed',
        `The share could not be ${verb}. Repair the store, and try again.`,
        { cause },
      );
    });
    this.#queue = done.then(
      () => {},
      () => {},
    );
    const late = () =>
      new PqveilError('storage-failed', `The share was not ${verb} within ${timeoutMs} ms. Check the store.`);
    return unlessLate(timeoutMs, done, late);
  }
}
