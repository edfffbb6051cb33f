// Reads a vCard one property at a time, so that a damaged photo or date does not cost its addresses.
import ICAL from 'ical.js';
import type { Content, Entry } from './entry.ts';

/** A file without a last line break leaves its end in front of the next one's start. */
const BEGIN = /^\s*(?:END:VCARD)?BEGIN:VCARD\s*$/i;
const END = /^\s*END:VCARD\s*$/i;
const WANTED = /^(?:[\w-]+\.)?(EMAIL|TEL|FN)[:;]/i;
/** A card that was pasted with an indent only looks as if its lines were folded. */
const INDENTED = /^\s+(?:(?:[\w-]+\.)?(?:EMAIL|TEL|FN)|BEGIN|END)[:;]/i;
/** The parser's time grows with the square of a property's parameters. */
const MAX_PROPERTY_LENGTH = 1000;

export const startsCard = (line: string) => BEGIN.test(line);

/** `start` is the index of the card's first line, and `end` that of the line after it. */
export function readCard(lines: string[], start: number): { entries: Entry[]; end: number } {
  const card = { line: start + 1, text: lines[start] ?? '', value: '', hasPhone: false };
  const emails: Entry[] = [];
  let index = start + 1;
  while (index < lines.length && !startsCard(lines[index] ?? '')) {
    const line = index + 1;
    const { text, end } = unfold(lines, index);
    index = end;
    if (END.test(text)) break;
    const name = WANTED.exec(text)?.[1]?.toUpperCase();
    if (name === 'FN') card.text = text;
    if (name === 'TEL') card.hasPhone = true;
    if (name !== 'EMAIL') continue;
    const content = readEmail(text);
    if (content.value || content.problem) emails.push({ line, text, ...content });
  }
  const isCutOff = index === lines.length && !END.test(lines[index - 1] ?? '');
  const cutOff = isCutOff ? [{ ...card, problem: 'Card without END:VCARD' }] : [];
  return { entries: emails.length > 0 || isCutOff ? [...cutOff, ...emails] : [card], end: index };
}

/** A long line goes on after a space or, in vCard 2.1's quoted-printable text, after a closing `=`. */
function unfold(lines: string[], start: number): { text: string; end: number } {
  const parts = [lines[start]?.trimStart() ?? ''];
  if (END.test(parts[0] ?? '')) return { text: parts.join(''), end: start + 1 };
  const isQuotedPrintable = /^[^:]*QUOTED-PRINTABLE/i.test(parts[0] ?? '');
  let end = start + 1;
  for (; end < lines.length; end++) {
    const next = lines[end] ?? '';
    if (isQuotedPrintable && parts.at(-1)?.endsWith('=')) parts.push(parts.pop()?.slice(0, -1) ?? '', next);
    else if (/^[ \t]/.test(next) && !INDENTED.test(next)) parts.push(next.slice(1));
    else break;
  }
  return { text: parts.join(''), end };
}

function readEmail(property: string): Content {
  const damaged = { value: '', problem: 'Damaged EMAIL line' };
  if (property.length > MAX_PROPERTY_LENGTH) return damaged;
  // Phones and Outlook write vCard 2.1, whose `EMAIL;WORK:` the parser knows only as `EMAIL;TYPE=WORK:`.
  const modern = property.replace(/^[^:]*:/, (head) => head.replace(/;(?=[\w-]+[;:])/g, ';TYPE='));
  try {
    const [, parameters, , value] = ICAL.parse.property(modern, ICAL.design.vcard3);
    const isQuotedPrintable = /quoted-printable/i.test(`${parameters.encoding} ${parameters.type}`);
    return {
      value: isQuotedPrintable ? decodeURIComponent(value.replaceAll('=', '%')) : String(value).trim(),
    };
  } catch {
    return damaged;
  }
}
