// Reads a contact list as people paste or export it.
import { findAddresses } from './addresses.js';
import { csvEntries } from './csv.js';
import { vcardEntries } from './vcard.js';

/**
 * @typedef {object} Entry
 * @property {number} line Where it starts, from 1.
 * @property {string} text As it was written.
 * @property {string} value The part that should hold addresses.
 */

/** @typedef {{ line: number, text: string, reason: string }} Unread */

/**
 * @param {string} list
 * @returns {{ addresses: string[], repeats: number, unread: Unread[] }} Each address once, in lower case.
 */
export function readContactList(list) {
  // Joined files have a byte-order mark each.
  const lines = list.replaceAll('\uFEFF', '').split(/\r\n|[\r\n\u2028\u2029]/);
  const entries =
    vcardEntries(lines) ??
    csvEntries(lines) ??
    lines.map((text, index) => ({ line: index + 1, text, value: text }));

  /** @type {Unread[]} */
  const unread = [];
  const found = entries.flatMap(({ line, text, value }) => {
    // Spreadsheets write an empty row as delimiters.
    if (!/[^\s,;|"]/.test(text)) return [];
    const { addresses, isClean } = findAddresses(value);
    if (!isClean || addresses.length === 0) {
      unread.push({ line, text: text.trim(), reason: isClean ? 'No address' : 'Unclear address' });
    }
    return addresses;
  });
  const addresses = [...new Set(found)];
  return { addresses, repeats: found.length - addresses.length, unread };
}
