// What the board, its authors and its readers must agree on.

export const MAX_POST_LENGTH = 280;

/**
 * @typedef {object} Post
 * @property {string} text
 * @property {number} after How many posts the board had taken when this one was signed.
 * @property {string} signature In base64.
 */

/**
 * @typedef {object} Listing
 * @property {string} ringId
 * @property {number} total How many posts the board has ever taken.
 * @property {Post[]} posts The latest, newest first.
 */

/** @param {string} text */
export function isValidText(text) {
  return text.trim() !== '' && text.length <= MAX_POST_LENGTH;
}

/**
 * The options that sign and verify a post. A single profile bounds the work that a stranger can
 * cause, and leaves authors no habit to be known by.
 * @param {Pick<Post, 'text' | 'after'>} post
 */
export function signedPart({ text, after }) {
  return /** @type {const} */ ({
    message: JSON.stringify([after, text]),
    context: 'pqveil demo board',
    profile: 'fast',
  });
}
