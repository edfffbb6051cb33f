// Reads a contact list as people paste or export it: typed lines, tables and vCards, in any order.
import { findAddresses, hasPhone } from './addresses.js';
import { rowReader } from './csv.js';
import { readHeader } from './header.js';
import { fitsWithoutAddress, readRow } from './table.js';
import { readCard, startsCard } from './vcard.js';

/**
 * @typedef {object} Content
 * @property {string} value The part that should hold addresses.
 * @property {boolean} [hasPhone]
 * @property {string | undefined} [problem] Why some of it cannot be read.
 */

/** @typedef {Content & { line: number, text: string }} Entry `text` as it was written, from `line` on. */

/** @typedef {{ line: number, text: string, reason: string }} Unread */

/** Spreadsheets write an empty row as delimiters, and Excel may name its delimiter above the header. */
const NO_CONTENT = /^[\s,;|"]*$|^"?sep=.[\s,;|"]*$/i;

/**
 * @param {string} list
 * @returns {{ addresses: string[], repeats: number, phoneOnly: number, unread: Unread[] }} Each address once,
 *   in lower case. `phoneOnly` counts the contacts that have a phone number and no address.
 */
export function readContactList(list) {
  // Joined files have a byte-order mark each.
  const lines = list.replaceAll('\uFEFF', '').split(/\r\n|[\r\n\u2028\u2029]/);
  /** @type {Unread[]} */
  const unread = [];
  /** @type {Set<string>} */
  const distinct = new Set();
  let total = 0;
  let phoneOnly = 0;
  for (const entry of entriesOf(lines)) {
    const { addresses, isClean } = findAddresses(entry.value);
    for (const address of addresses) distinct.add(address);
    total += addresses.length;
    const reason = entry.problem ?? (isClean ? undefined : whyUnclear(entry.value));
    if (!reason && addresses.length > 0) continue;
    if (!reason && entry.hasPhone) phoneOnly++;
    else unread.push({ line: entry.line, text: entry.text.trim(), reason: reason ?? 'No address' });
  }
  return { addresses: [...distinct], repeats: total - distinct.size, phoneOnly, unread };
}

/** @param {string} value */
function whyUnclear(value) {
  return value.includes('\uFFFD') ? 'Not saved as UTF-8' : 'Unclear address';
}

/**
 * @param {string[]} lines
 * @returns {Generator<Entry>}
 */
function* entriesOf(lines) {
  const rowAt = rowReader(lines);
  /** @type {import('./header.js').Header | undefined} Of the table that the next line is under. */
  let header;
  for (let index = 0; index < lines.length; ) {
    const first = lines[index] ?? '';
    if (NO_CONTENT.test(first)) {
      index++;
    } else if (startsCard(first)) {
      const { entries, end } = readCard(lines, index);
      yield* entries;
      index = end;
    } else {
      const row = header && rowAt(index, header.delimiter);
      const line = index + 1;
      const text = lines.slice(index, index + (row?.height ?? 1)).join('\n');
      index += row?.height ?? 1;
      const isContact = header && row && (row.height > 1 || fitsWithoutAddress(header, row.cells));
      const next = isContact ? undefined : readHeader(text);
      if (next) {
        header = next.columns.length > 1 ? next : undefined;
      } else {
        const content = header && row && readRow(header, row);
        yield { line, text, ...(content ?? { value: text, hasPhone: hasPhone(text) }) };
      }
    }
  }
}
