// What the wallet, the issuer and the site must agree on.

/** A credential's message is a random nonce of this length. */
export const MESSAGE_BYTES = 32;

export const MAX_NOTE_LENGTH = 140;

/** @param {string} note */
export function isValidNote(note) {
  return note.trim() !== '' && note.length <= MAX_NOTE_LENGTH;
}

/**
 * The context of a showing. It names the site and the note, so a token lifted from one request
 * can neither post other words nor be spent elsewhere.
 * @param {string} note
 */
export function noteContext(note) {
  return JSON.stringify(['pqveil demo site', 'post a note', note]);
}

/**
 * @typedef {object} IssuerSighting
 * @property {string} requestId
 * @property {number} requestBytes
 */

/**
 * @typedef {object} SiteSighting
 * @property {string} message In hex.
 * @property {number} tokenBytes
 * @property {string} note
 * @property {'accepted' | 'already-spent' | 'invalid-token' | 'site-full'} verdict
 */
