// Which cells of a row hold its contact's addresses. Others, such as notes, may hold strangers' addresses.
import { findAddresses, hasPhone } from './addresses.js';

/** Outlook writes this directory path for a colleague, and the address only in the display name. */
const EXCHANGE_PATH = /^\s*\/o=/i;

/** @param {string} cell */
const hasAt = (cell) => cell.includes('@');
/** @param {string} cell */
const isFilled = (cell) => cell.trim() !== '';

/**
 * @param {import('./header.js').Header} header
 * @param {{ cells: string[], hasStrayQuote: boolean }} row
 * @returns {import('./read.js').Content | undefined} Nothing if it is no row, but a line typed under the table.
 */
export function readRow(header, { cells, hasStrayQuote }) {
  const { columns } = header;
  if (cells.length === 1 || isAddressList(cells)) return undefined;
  if (cells.slice(columns.length).some(isFilled)) {
    return { value: '', problem: hasStrayQuote ? 'Stray quote' : 'More cells than the header' };
  }

  const { value, problem } = addressCells(header, cells);
  const content = { value, problem, hasPhone: cells.some(hasPhone) };
  if (hasAt(value) || problem) return content;

  const elsewhere = cells.flatMap((cell, index) => (hasAt(cell) ? [columns[index]?.role] : []));
  const isShort = cells.length < columns.length;
  if (elsewhere.length === 0) return content;
  if (isShort && cells.every(isFilled) && !elsewhere.includes('notes')) return undefined;
  if (!isShort && elsewhere.every((role) => role === 'notes')) return content;
  return { value, problem: 'Address outside the email columns' };
}

/**
 * Such a row is a contact, even if a cell of it reads "Email" like a heading.
 * @param {import('./header.js').Header} header
 * @param {string[]} cells
 */
export function fitsWithoutAddress({ columns, namesEmail }, cells) {
  if (!namesEmail || cells.length !== columns.length) return false;
  return cells.every((cell, index) => columns[index]?.role !== 'email' || !isFilled(cell));
}

/** @param {string[]} cells */
function isAddressList(cells) {
  return cells.every(hasAt) && findAddresses(cells.join(',')).isClean;
}

/**
 * @param {import('./header.js').Header} header
 * @param {string[]} cells
 */
function addressCells({ columns, displayNames, namesEmail }, cells) {
  /** @type {string | undefined} */
  let problem;
  const values = cells.flatMap((cell, index) => {
    const { role, number = '' } = columns[index] ?? {};
    if (!namesEmail) return role !== 'notes' && hasAt(cell) ? [cell] : [];
    if (role !== 'email') return [];
    if (!EXCHANGE_PATH.test(cell)) return [cell];
    const shown = cells[displayNames.get(number) ?? -1] ?? '';
    if (hasAt(shown)) return [shown];
    problem = 'Exchange entry without an address';
    return [];
  });
  // Many paths could otherwise repeat one long name.
  return { value: [...new Set(values)].join(','), problem };
}
