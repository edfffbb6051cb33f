// What a table's header says about its columns. Address books write it in their user's language.
// A dot stands for an accented letter, which is damaged if the file is not in UTF-8.
import { hasPhone } from './addresses.ts';
import { cellsOf } from './csv.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_HEADING_LENGTH = 80;

const anyWord = (...words: string[]) => new RegExp(`(?<!\\p{L})(?:${words.join('|')})(?!\\p{L})`, 'u');

const EMAIL = new RegExp(
  `${
    anyWord(
      'e ?mail\\p{L}*|mail(?:s|add?ress?e?)?|courriel|messagerie|.lectronique|correo|correio',
      'posta elettronica|e ?post\\p{L}*|s.hk.posti\\p{L}*|почт[аы]',
    ).source
  }|メール|邮件|郵件|邮箱|이메일|메일`,
  'u',
);
const NOTES = anyWord(
  'not(?:es?|as?|izen|ities?|er|ater|atki|lar)|comment\\p{L}*|coment\\p{L}*|remar[kq]\\p{L}*|observa\\p{L}*',
  '(?:op|be|an)merk\\p{L}*|anteckningar|description|заметки|メモ|备注|메모',
);
const KIND = anyWord('(?:e?mail|post)?t[yi]p[eo]?|label|status|format|тип');
const DISPLAY_NAME = /name|\bnom|naam|navn|namn|nimi|nazwa|имя|表示名|名称|이름/;
/** Words that go with "email" in a heading, and seldom in a sentence about email. */
const QUALIFIER = anyWord(
  '\\d+|add?res\\p{L}*|direcci.n|endere.o|indirizzo|адрес|эл|электронной|value|de|del|di|ele[ck]?tr.nic[oa]',
  'primary|secondary|principale?|work|home|business|personal|other|contact|your',
);

export interface Header {
  delimiter: string;
  columns: Column[];
  /** The column of the name shown for each numbered address. */
  displayNames: Map<string, number>;
  /** Whether any column is known to hold addresses. */
  namesEmail: boolean;
}

interface Column {
  role: 'email' | 'display name' | 'notes' | 'other';
  number: string;
}

/** Gives nothing if the line names neither an email column nor one of notes. */
export function readHeader(line: string): Header | undefined {
  if (line.includes('@') || hasPhone(line)) return undefined;
  const words = plainWords(line);
  if (!EMAIL.test(words) && !NOTES.test(words)) return undefined;
  const { delimiter, cells } = DELIMITERS.map((each) => ({
    delimiter: each,
    cells: cellsOf(line, each),
  })).reduce((best, other) => (other.cells.length > best.cells.length ? other : best));
  const headings = cells.map((cell) => (cell.length > MAX_HEADING_LENGTH ? '' : plainWords(cell)));
  const hasNotes = headings.length > 1 && headings.some((heading) => NOTES.exec(heading)?.[0] === heading);
  if (!hasNotes && !headings.some(isEmailHeading)) return undefined;

  const columns = headings.map((heading) => ({
    role: roleOf(heading),
    number: /\d+/.exec(heading)?.[0] ?? '1',
  }));
  const displayNames = new Map(
    columns.flatMap(({ role, number }, index) => (role === 'display name' ? [[number, index]] : [])),
  );
  return { delimiter, columns, displayNames, namesEmail: columns.some(({ role }) => role === 'email') };
}

function plainWords(text: string): string {
  return text
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, ' ')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\uFFFD]+/gu, ' ')
    .trim();
}

/** "Billing email" is a heading. "Royal Mail" and "Send an email first" are not. */
function isEmailHeading(heading: string): boolean {
  const [email] = EMAIL.exec(heading) ?? [];
  if (!email || roleOf(heading) !== 'email') return false;
  const words = heading.replace(email, '').split(' ');
  return words.filter((word) => word && !QUALIFIER.test(word)).length <= (email === 'mail' ? 0 : 1);
}

function roleOf(heading: string): Column['role'] {
  if (NOTES.test(heading)) return 'notes';
  if (!EMAIL.test(heading) || KIND.test(heading)) return 'other';
  return DISPLAY_NAME.test(heading) ? 'display name' : 'email';
}
