/** A credential's schema, in a JSON file. The library checks its attributes as it makes the key. */
import type { Schema } from '../credential/index.ts';
import { CommandError } from './errors.ts';
import { MAX_TEXT_BYTES, readAtMost } from './read.ts';

/** Windows PowerShell writes UTF-16. */
const ENCODINGS: Record<string, string> = { fffe: 'utf-16le', feff: 'utf-16be' };

/** `JSON.parse()` would keep the last of two attributes with one name, and a key's schema can never be mended. */
function findRepeatedName(json: string): string | undefined {
  const names = new Set<string>();
  let depth = 0;
  for (const [token, quoted, colon] of json.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    if (!quoted) depth += token === '{' ? 1 : -1;
    if (!colon || depth !== 1) continue;
    if (names.has(JSON.parse(quoted))) return quoted;
    names.add(JSON.parse(quoted));
  }
  return undefined;
}

export async function readSchemaFile(path: string): Promise<Schema> {
  const malformed = (problem: string) => new CommandError('malformed', `${path} ${problem}`);
  const bytes = await readAtMost(path, MAX_TEXT_BYTES);
  if (!bytes) throw new CommandError('too-large', `${path} is past 16 MiB, so it is no schema.`);
  let text: string;
  let schema: unknown;
  try {
    // A replacement character would stay in the key for good, in place of a letter of a name.
    text = new TextDecoder(ENCODINGS[bytes.toString('hex', 0, 2)], { fatal: true }).decode(bytes);
  } catch {
    throw malformed('is not in UTF-8. Save it as UTF-8.');
  }
  try {
    schema = JSON.parse(text);
  } catch {
    // The parser's message quotes the text, which may be a secret given by mistake.
    throw malformed('is not JSON. Look for comments, stray commas, code fences, and quotes other than ".');
  }
  if (typeof schema !== 'object' || schema === null || Array.isArray(schema))
    throw malformed('must hold an object of attributes, like {"born":"date","student":"boolean"}.');
  const repeated = findRepeatedName(text);
  if (repeated) throw malformed(`has the attribute ${repeated} twice. Remove one.`);
  return schema as Schema;
}
