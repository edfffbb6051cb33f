const WINDOW_MILLISECONDS = 60_000;

/** A rate limit for each name, in the form that the OPRF handler's hook answers in. */
export class Allowance {
  /**
   * The oldest first. Ended windows are dropped, so a minute's requests bound the size.
   * @type {Map<string, { spent: number, endsAt: number }>}
   */
  #windows = new Map();
  #perMinute;

  /** @param {number} perMinute */
  constructor(perMinute) {
    this.#perMinute = perMinute;
  }

  /**
   * @param {string} name
   * @param {number} count
   * @returns {true | { retryAfter: number }}
   */
  spend(name, count, now = performance.now()) {
    for (const [other, { endsAt }] of this.#windows) {
      if (endsAt > now) break;
      this.#windows.delete(other);
    }
    const { spent, endsAt } = this.#windows.get(name) ?? { spent: 0, endsAt: now + WINDOW_MILLISECONDS };
    if (spent + count > this.#perMinute) return { retryAfter: Math.ceil((endsAt - now) / 1000) };
    this.#windows.set(name, { spent: spent + count, endsAt });
    return true;
  }
}
