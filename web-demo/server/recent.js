const CAPACITY = 8;

/**
 * The last few entries of a log, newest first.
 * @template Entry
 */
export class Recent {
  /** @type {Entry[]} */
  entries = [];

  /** @param {Entry} entry */
  add(entry) {
    this.entries = [entry, ...this.entries].slice(0, CAPACITY);
  }
}
