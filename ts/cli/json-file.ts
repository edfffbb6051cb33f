/** An object in a JSON file that a person wrote. */
import { CommandError } from './errors.ts';
import { MAX_TEXT_BYTES, readAtMost } from './read.ts';

/** Windows PowerShell writes UTF-16. */
const ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** How errors speak of a file: what it is, what its fields are, and one that is right. */
export interface JsonKind {
  name: string;
  field: string;
  example: string;
}

/** `JSON.parse()` would keep the last of two fields with one name, and so drop an attribute or a condition unseen. */
function findRepeatedName(json: string): string | undefined {
  const objects: Set<string>[] = [];
  for (const [token, quoted, colon] of json.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    if (token === '{') objects.push(new Set());
    if (token === '}') objects.pop();
    if (!colon) continue;
    const names = objects[objects.length - 1];
    if (names.has(JSON.parse(quoted))) return quoted;
    names.add(JSON.parse(quoted));
  }
  return undefined;
}

export async function readJsonFile(path: string, { name, field, example }: JsonKind): Promise<object> {
  const malformed = (problem: string) => new CommandError('malformed', `${path} ${problem}`);
  const bytes = await readAtMost(path, MAX_TEXT_BYTES);
  if (!bytes) throw new CommandError('too-large', `${path} is past 16 MiB, so it is no ${name}.`);
  let text: string;
  let value: unknown;
  try {
    // A replacement character would stand for a letter of a name, and stay in a key for good.
    text = new TextDecoder(ENCODINGS[bytes.toString('hex', 0, 2)], { fatal: true }).decode(bytes);
  } catch {
    throw malformed('is not in UTF-8. Save it as UTF-8.');
  }
  try {
    value = JSON.parse(text);
  } catch {
    // The parser's message quotes the text, which may be a secret given by mistake.
    throw malformed('is not JSON. Look for comments, stray commas, code fences, and quotes other than ".');
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw malformed(`must hold an object of ${field}s, like ${example}.`);
  const repeated = findRepeatedName(text);
  if (repeated) throw malformed(`has the ${field} ${repeated} twice. Remove one.`);
  return value;
}
