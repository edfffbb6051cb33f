/**
 * How many tokens a site can have a client fetch, which RFC 9577 asks clients to limit. A site that varied its
 * challenge would otherwise draw a whole batch with every 401.
 */

/** After this, what a site left of a batch is forgiven: its challenge or its key may have changed for good. */
const FORGIVEN_AFTER_MS = 3_600_000;

export class BatchLimit {
  readonly #batchSize: number;
  /** Each site's last batch. */
  readonly #batches = new Map<string, { unused: readonly unknown[]; at: number }>();

  constructor(batchSize: number) {
    this.#batchSize = batchSize;
  }

  /** A batch once the site's last is used up, and until then only the token that is needed. */
  sizeFor(site: string): number {
    for (const [each, { unused, at }] of this.#batches)
      if (unused.length === 0 || Date.now() - at > FORGIVEN_AFTER_MS) this.#batches.delete(each);
    return this.#batches.has(site) ? 1 : this.#batchSize;
  }

  /** `unused` is the stock's own list, which shrinks as tokens are given out and not when they are thrown away. */
  record(site: string, unused: readonly unknown[]): void {
    this.#batches.set(site, { unused, at: Date.now() });
  }
}
