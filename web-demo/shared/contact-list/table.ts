// Which cells of a row hold its contact's addresses. Others, such as notes, may hold strangers' addresses.
import { findAddresses, hasPhone } from './addresses.ts';
import type { Row } from './csv.ts';
import type { Content } from './entry.ts';
import type { Header } from './header.ts';

/** Outlook writes this directory path for a colleague, and the address only in the display name. */
const EXCHANGE_PATH = /^\s*\/o=/i;

const hasAt = (cell: string) => cell.includes('@');
const isFilled = (cell: string) => cell.trim() !== '';

/** Gives nothing if it is no row, but a line typed under the table. */
export function readRow(header: Header, { cells, hasStrayQuote }: Row): Content | undefined {
  const { columns } = header;
  // Under "Email,Notes", two addresses are a contact and a note.
  const fitsWithNotes =
    cells.length === columns.length &&
    columns.some(({ role }) => role === 'notes') &&
    columns.every(({ role }) => role === 'email' || role === 'notes');
  if (cells.length === 1 || (isAddressList(cells) && !fitsWithNotes)) return undefined;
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

/** Such a row is a contact, even if a cell of it reads "Email" like a heading. */
export function fitsWithoutAddress({ columns, namesEmail }: Header, cells: string[]): boolean {
  if (!namesEmail || cells.length !== columns.length) return false;
  return cells.every((cell, index) => columns[index]?.role !== 'email' || !isFilled(cell));
}

function isAddressList(cells: string[]): boolean {
  return cells.every(hasAt) && findAddresses(cells.join(',')).isClean;
}

function addressCells({ columns, displayNames, namesEmail }: Header, cells: string[]): Content {
  let problem: string | undefined;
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
