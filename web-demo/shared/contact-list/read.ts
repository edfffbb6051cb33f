// Reads a contact list as people paste or export it: typed lines, tables and vCards, in any order.
import { findAddresses, hasPhone } from './addresses.ts';
import { rowReader } from './csv.ts';
import type { Entry } from './entry.ts';
import { type Header, readHeader } from './header.ts';
import { fitsWithoutAddress, readRow } from './table.ts';
import { readCard, startsCard } from './vcard.ts';

export interface Unread {
  line: number;
  text: string;
  reason: string;
}

export interface ContactList {
  /** Each address once, in lower case. */
  addresses: string[];
  repeats: number;
  /** How many contacts have a phone number and no address. */
  phoneOnly: number;
  unread: Unread[];
}

/** Spreadsheets write an empty row as delimiters, and Excel may name its delimiter above the header. */
const NO_CONTENT = /^[\s,;|"]*$|^"?sep=.[\s,;|"]*$/i;

export function readContactList(list: string): ContactList {
  // Joined files have a byte-order mark each.
  const lines = list.replaceAll('\uFEFF', '').split(/\r\n|[\r\n\u2028\u2029]/);
  const unread: Unread[] = [];
  const distinct = new Set<string>();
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

function whyUnclear(value: string): string {
  return value.includes('\uFFFD') ? 'Not saved as UTF-8' : 'Unclear address';
}

function* entriesOf(lines: string[]): Generator<Entry> {
  const rowAt = rowReader(lines);
  /** Of the table that the next line is under. */
  let header: Header | undefined;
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
