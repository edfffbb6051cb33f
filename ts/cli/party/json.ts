/** The JSON files that people edit. Call these inside `about()`, which names the file. */
import { PqveilError } from '../../shared/checks/error.ts';

const VERSION = 1;

export const malformed = (message: string) => new PqveilError('malformed', message);

export const formatJson = (format: string, fields: object) =>
  `${JSON.stringify({ format, version: VERSION, ...fields }, null, 2)}\n`;

/** A misspelt `hook` would otherwise leave another policy in force. */
export function onlyFields(what: string, value: unknown, names: string[]): Record<string, unknown> {
  const fields = Object(value);
  if (Object.keys(fields).every((name) => names.includes(name))) return fields;
  throw malformed(`${what} must have no fields but ${names.join(', ')}.`);
}

export function parseJson(text: string, format: string, names: string[]): Record<string, unknown> {
  if (text.trim() === '') throw malformed('It is empty.');
  let fields: { format?: unknown; version?: unknown };
  try {
    fields = Object(JSON.parse(text));
  } catch {
    // The parser's message quotes the text, which may be a secret given by mistake.
    throw malformed(
      'It is not JSON in UTF-8. Check its encoding, and look for comments, stray commas and code fences.',
    );
  }
  if (fields.format === format && typeof fields.version === 'number' && fields.version > VERSION)
    throw new PqveilError('unsupported-version', `It has version ${fields.version}. Upgrade pqveil.`);
  if (fields.format !== format || fields.version !== VERSION)
    throw malformed(`It must have "format": "${format}" and "version": ${VERSION}.`);
  return onlyFields('It', fields, ['format', 'version', ...names]);
}
