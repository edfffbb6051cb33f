/** What a poll says, and the head of its file. docs/formats/polls.md is the specification. */
import { checkOrigin } from '../../credential/http/options.ts';
import { sha256 } from '../../credential/http/wire.ts';
import { invalid, string, within } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { toHex } from '../../shared/modules/bytes.ts';
import type { Profile } from '../index.ts';

export interface Terms {
  question: string;
  choices: readonly string[];
  origin: string;
  profile: Profile;
  nonce: string;
}

const FIRST_LINE = 'pqveil poll 1';
const PROFILES: readonly unknown[] = ['fast', 'balanced', 'short'] satisfies Profile[];
const MAX_CHOICES = 256;
const MAX_LINE = 1024;
/** Room for the longest terms, and for comments among them. */
const MAX_HEAD = 1 << 20;

/** These could end a line, steer a terminal or reorder what a voter reads, or they come from a wrong encoding. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Surrogate}\ufeff\ufffd]/u;

const wrong = (message: string) => new PqveilError('invalid-argument', message);

/** The spelling that survives editors, which strip space and recompose accents. */
export const spelling = (text: string) => text.trim().normalize('NFC');

const appearance = (text: string) =>
  text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

function checkLine(name: string, value: unknown): string {
  const text = within(name, spelling(string(name, value, 4 * MAX_LINE)), MAX_LINE);
  const code = UNSAFE.exec(text)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  if (code) throw wrong(`${name} has the character U+${code}. Write it as one line of plain text, in UTF-8.`);
  if (!appearance(text)) throw wrong(`${name} is empty.`);
  return text;
}

export function checkTerms(given: Record<keyof Terms, unknown>): Terms {
  const { profile, nonce } = given;
  if (!Array.isArray(given.choices)) throw invalid('choices', 'an array of strings', given.choices);
  const listed = within('The list of choices', given.choices, MAX_CHOICES);
  const choices = Array.from(listed, (choice, index) => checkLine(`Choice ${index + 1}`, choice));
  if (choices.length < 2) throw wrong('A poll needs at least two choices.');
  const repeat = choices.map(appearance).findIndex((choice, index, all) => all.indexOf(choice) < index);
  if (repeat >= 0) throw wrong(`Choice ${repeat + 1} reads the same as an earlier one. Remove it.`);
  if (!PROFILES.includes(profile)) throw wrong(`profile must be one of ${PROFILES.join(', ')}.`);
  if (typeof nonce !== 'string' || !/^[\da-f]{32}$/.test(nonce)) throw wrong('The nonce is damaged.');
  return {
    question: checkLine('The question', given.question),
    choices: Object.freeze(choices),
    origin: within('origin', checkOrigin(given.origin as string).origin, MAX_LINE),
    profile: profile as Profile,
    nonce,
  };
}

function linesOf({ question, choices, origin, profile, nonce }: Terms, members: number): string {
  return [
    FIRST_LINE,
    `question: ${question}`,
    ...choices.map((choice) => `choice: ${choice}`),
    `origin: ${origin}`,
    `profile: ${profile}`,
    `nonce: ${nonce}`,
    `members: ${members}`,
  ].join('\n');
}

export async function pollId(terms: Terms, ring: { size: number; id: string }): Promise<string> {
  return toHex(await sha256(new TextEncoder().encode(`${linesOf(terms, ring.size)}\nring: ${ring.id}\n`)));
}

export const writeHead = (terms: Terms, members: number, id: string) =>
  `${linesOf(terms, members)}\nid: ${id}\n\n`;

/** The lines that say something, each with its number and the offset of its end. */
function* statementsIn(text: string): Generator<{ content: string; line: number; end: number }, undefined> {
  let line = 0;
  for (const match of text.slice(0, MAX_HEAD).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const content = match[1].trim();
    line++;
    if (content && !content.startsWith('#')) yield { content, line, end: match.index + match[0].length };
  }
}

/** A poll file's terms, what it claims of itself, and its ring's text with every line at its own number. */
export function readHead(text: string): { terms: Terms; members: string; id: string; ringText: string } {
  const statements = statementsIn(text);
  let next = statements.next().value;
  if (next?.content !== FIRST_LINE) {
    if (/^pqveil poll (?:[2-9]|[1-9]\d+)$/.test(next?.content ?? ''))
      throw new PqveilError('unsupported-version', 'The poll is of a newer format. Upgrade pqveil.');
    throw new PqveilError('malformed', `This is no poll file. One begins with "${FIRST_LINE}", in UTF-8.`);
  }
  let last = next;
  next = statements.next().value;

  function take(name: string): string {
    if (!next) throw new PqveilError('truncated', `The poll file ends before its ${name}. Get it again.`);
    if (!next.content.startsWith(`${name}:`))
      throw new PqveilError('malformed', `Line ${next.line} of the poll file should begin with "${name}:".`);
    [last, next] = [next, statements.next().value];
    return last.content.slice(name.length + 1).trim();
  }

  const question = take('question');
  const choices = [];
  while (next?.content.startsWith('choice:')) choices.push(take('choice'));
  const [origin, profile, nonce, members, id] = ['origin', 'profile', 'nonce', 'members', 'id'].map(take);
  try {
    const terms = checkTerms({ question, choices, origin, profile, nonce });
    return { terms, members, id, ringText: '\n'.repeat(last.line) + text.slice(last.end) };
  } catch (cause) {
    if ((cause as PqveilError).code !== 'invalid-argument') throw cause;
    throw new PqveilError('malformed', `The poll file is not valid. ${(cause as Error).message}`);
  }
}
