/** The latest posts. It knows every replay, in bounded memory. */
export class Board {
  /** @type {import('../../shared/ring.js').Post[]} Newest first. */
  posts = [];
  total = 0;
  #capacity;

  /** @param {number} capacity */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  /**
   * A post is known by what was signed, since one message has many signatures. One that has dropped
   * off the board need not be remembered: its `after` is below the number of dropped posts for good.
   * @param {import('../../shared/ring.js').Post} post
   * @returns {'accepted' | 'already-posted' | 'out-of-date'}
   */
  add(post) {
    if (this.posts.some(({ text, after }) => text === post.text && after === post.after)) {
      return 'already-posted';
    }
    const dropped = this.total - this.posts.length;
    if (post.after < dropped || post.after > this.total) return 'out-of-date';
    this.posts = [post, ...this.posts].slice(0, this.#capacity);
    this.total++;
    return 'accepted';
  }
}
