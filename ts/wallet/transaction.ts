import { draw } from '../shared/keys/draw.ts';
import { resultOf } from '../shared/platform/browser-storage.ts';
import type { CredentialRecord, Records } from './records.ts';

const MAX_UNANSWERED = 1000;

/** A typed transaction over every store. Awaiting anything but its own methods would commit it early. */
export class Transaction {
  readonly #inner: IDBTransaction;

  constructor(inner: IDBTransaction) {
    this.#inner = inner;
  }

  get<S extends keyof Records>(store: S, key: IDBValidKey): Promise<Records[S] | undefined> {
    return resultOf(this.#inner.objectStore(store).get(key));
  }

  all<S extends keyof Records>(store: S): Promise<Records[S][]> {
    return resultOf(this.#inner.objectStore(store).getAll());
  }

  /** For looking only: these have the lowest ids. What another party will see comes from `drawFrom()`. */
  onShelf(shelf: string, status: CredentialRecord['status'], limit: number): Promise<CredentialRecord[]> {
    return resultOf(this.#inner.objectStore('credentials').index('shelf').getAll([shelf, status], limit));
  }

  /**
   * Up to `count` from the whole shelf, at random. An id is the nonce that a site will see, so the order of ids would
   * link a wallet's tokens to each other, and its resent requests to their tokens.
   */
  async drawFrom(
    shelf: string,
    status: CredentialRecord['status'],
    count: number,
  ): Promise<CredentialRecord[]> {
    const store = this.#inner.objectStore('credentials');
    const ids = await resultOf(store.index('shelf').getAllKeys([shelf, status]));
    return Promise.all(draw(ids, count).map((id) => resultOf(store.get(id))));
  }

  /** The taken credentials that hold a request's fingerprint. Those whose windows close first come first. */
  retriable(): Promise<CredentialRecord[]> {
    return resultOf(this.#inner.objectStore('credentials').index('retry').getAll());
  }

  /** The shelves that have a ready credential. */
  async readyShelves(): Promise<string[]> {
    const request = this.#inner.objectStore('credentials').index('shelf').openKeyCursor(null, 'nextunique');
    const shelves = [];
    for (let cursor = await resultOf(request); cursor; cursor = await resultOf(request)) {
      const [shelf, status] = cursor.key as [string, CredentialRecord['status']];
      if (status === 'ready') shelves.push(shelf);
      cursor.continue();
    }
    return shelves;
  }

  /** The ids of a shelf's prepared proofs, or of all. */
  proofIds(shelf?: string): Promise<string[]> {
    return resultOf(this.#inner.objectStore('proofs').index('shelf').getAllKeys(shelf)) as Promise<string[]>;
  }

  /** Needs no awaiting: a failure aborts the transaction. */
  put<S extends keyof Records>(store: S, record: Records[S], key?: number): void {
    this.#inner.objectStore(store).put(record, key);
  }

  /** Waits now and then, since a browser holds kilobytes for each request that it has not answered. */
  async putAll<S extends keyof Records>(store: S, records: Records[S][]): Promise<void> {
    const target = this.#inner.objectStore(store);
    for (const [index, record] of records.entries()) {
      const request = target.put(record);
      if (index % MAX_UNANSWERED === MAX_UNANSWERED - 1) await resultOf(request);
    }
  }

  append<S extends 'history' | 'cardHistory'>(store: S, record: Records[S]): Promise<number> {
    return resultOf(this.#inner.objectStore(store).add(record)) as Promise<number>;
  }

  delete(store: keyof Records, key: IDBValidKey | IDBKeyRange): void {
    this.#inner.objectStore(store).delete(key);
  }

  /** Deletes the records whose `endsAt` is no later than `time`. */
  async deleteEnded(store: 'counters' | 'attempts', time: number): Promise<void> {
    const ended = this.#inner.objectStore(store).index('endsAt').getAllKeys(IDBKeyRange.upperBound(time));
    for (const key of await resultOf(ended)) this.delete(store, key);
  }

  markSpent({ id, keyId }: CredentialRecord): void {
    this.delete('credentials', id);
    this.put('spent', { id, keyId });
  }
}
