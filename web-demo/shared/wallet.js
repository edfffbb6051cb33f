// What the wallet, the issuer, the site and the gates must agree on.

/** Tokens are Privacy Pass, vouchers have holder keys, and tickets are traceable. Each kind has its own key. */
export const ISSUERS = /** @type {const} */ ({
  token: 'tokens.example',
  voucher: 'vouchers.example',
  ticket: 'tickets.example',
});

/**
 * A real site lists its hosts. The demo cannot know the address that it is reached at.
 * @type {string[]}
 */
export const ORIGIN_NAMES = [];

export const GATES = /** @type {const} */ (['north', 'south']);

/** The gate that takes vouchers. */
export const TILL = 'till';

/** A ticket's or a voucher's message is a random nonce of this length. */
export const MESSAGE_BYTES = 32;

/** For notes and names. */
export const MAX_TEXT_LENGTH = 140;

/** @param {string} text */
export function isValidText(text) {
  return text.trim() !== '' && text.length <= MAX_TEXT_LENGTH;
}

/**
 * The context of a showing. The gate picks the nonce, so a cheat cannot show the same bytes twice.
 * @param {string} gate
 * @param {string} nonce
 */
export function gateContext(gate, nonce) {
  return `pqveil demo gate/${gate}/${nonce}`;
}

/**
 * @typedef {object} IssuerSighting
 * @property {keyof typeof ISSUERS} noun
 * @property {string[]} requestIds
 * @property {string} [name] Whom a ticket was for. Tokens and vouchers need no name.
 */

/**
 * @typedef {object} SiteSighting
 * @property {string} nonce The token's, in hex.
 * @property {string} note
 * @property {boolean} isAccepted
 */

/**
 * A ticket that passed both gates.
 * @typedef {object} Trace
 * @property {string} serial
 * @property {string | undefined} requestId
 */
