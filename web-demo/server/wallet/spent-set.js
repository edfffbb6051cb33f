/** `SpentTokens` in bounded memory. A real site uses `pqveil/sqlite` or `pqveil/postgres`. */
export class SpentSet {
  /** @type {Set<string>} */
  #spent = new Set();
  #capacity;

  /** @param {number} capacity */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  /**
   * A full set throws: evicting an entry would let that token be spent again.
   * @param {import('pqveil/privacy-pass').SpentToken} token
   */
  claim({ keyId, nonce }) {
    const entry = `${keyId}:${Buffer.from(nonce).toString('hex')}`;
    if (this.#spent.has(entry)) return false;
    if (this.#spent.size >= this.#capacity) throw new Error('The spent set is full. Restart the demo.');
    this.#spent.add(entry);
    return true;
  }
}
