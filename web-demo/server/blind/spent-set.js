/** Remembers which credentials were spent, in bounded memory. */
export class SpentSet {
  /** @type {Set<string>} */
  #spent = new Set();
  #capacity;

  /** @param {number} capacity */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  /**
   * One credential can make many different tokens, so it is known by its key and message.
   * A full set refuses: evicting an entry would let that credential be spent again.
   * @param {string} keyId
   * @param {Buffer} message
   * @returns {'accepted' | 'already-spent' | 'site-full'}
   */
  spend(keyId, message) {
    const entry = `${keyId}:${message.toString('hex')}`;
    if (this.#spent.has(entry)) return 'already-spent';
    if (this.#spent.size >= this.#capacity) return 'site-full';
    this.#spent.add(entry);
    return 'accepted';
  }
}
