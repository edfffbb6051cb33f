/** From the words of a command line to checked values. */
import { type ParseArgsConfig, parseArgs } from 'node:util';
import type { Command, Flag, Values } from './command.ts';
import { usage } from './errors.ts';

export const COMMON_FLAGS: Record<string, Flag> = {
  json: { help: 'Print the result, or the error, as one line of JSON' },
  help: { help: 'Print this help' },
};

/**
 * Node, and npx before it, turn every byte that is not UTF-8 into U+FFFD. Different names would become one, and the
 * bytes cannot be had back.
 */
function checkUtf8(name: string, text: string | undefined): void {
  if (text?.includes('\ufffd'))
    throw usage(`${name} is not UTF-8, or has the replacement character U+FFFD. Convert it, as with iconv.`);
}

export function environment(name: string): string | undefined {
  checkUtf8(name, process.env[name]);
  return process.env[name];
}

export function parse(command: Command, args: string[]): [string[], Values<Command['flags']>] {
  const flags = { ...command.flags, ...COMMON_FLAGS };
  const options: ParseArgsConfig['options'] = {};
  for (const [name, { value, multiple = false }] of Object.entries(flags))
    options[name] = { type: value ? 'string' : 'boolean', multiple };
  // Strict mode's messages quote values, which may be secret, and it lets a repeated flag win silently.
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });

  const seen = new Set<string>();
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(flags, name)) throw usage(`There is no option ${rawName}.`);
    const flag = flags[name];
    if (flag.value && (value === undefined || (!inlineValue && /^-./.test(value))))
      throw usage(`${rawName} needs a value. Write ${rawName}=${flag.value} if it begins with a dash.`);
    if (value === '' && flag.value !== 'TEXT') throw usage(`${rawName} is empty.`);
    if (!flag.value && value !== undefined) throw usage(`${rawName} takes no value.`);
    if (seen.has(name) && !flag.multiple) throw usage(`${rawName} is given twice.`);
    checkUtf8(rawName, value);
    seen.add(name);
  }
  const { operands } = command;
  for (const [index, name] of operands.entries()) checkUtf8(name, positionals[index]);
  const absent = operands.find((_, index) => !positionals[index]);
  if (absent) throw usage(`${absent} is missing.`);
  if (positionals.length > operands.length)
    throw usage(`There are too many arguments. It takes ${operands.join(' ') || 'only options'}.`);
  const missing = Object.keys(flags).find((name) => flags[name].required && !seen.has(name));
  if (missing) throw usage(`--${missing} is required.`);
  return [positionals, values as Values<Command['flags']>];
}

export function integer(flag: string, text: string | undefined, least: number, most: number) {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw usage(`--${flag} must be a whole number from ${least} to ${most}, not "${text}".`);
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** In milliseconds. */
export function duration(flag: string, text: string): number {
  const [, amount, unit] = /^(\d{1,6})([smhd])$/.exec(text === '0' ? '0s' : text) ?? [];
  if (!unit) throw usage(`--${flag} must be a duration like 90s, 30m, 12h or 7d, not "${text}".`);
  return Number(amount) * UNIT_MS[unit];
}

export function oneOf<T extends string>(name: string, text: string, choices: readonly T[]): T {
  if (choices.includes(text as T)) return text as T;
  throw usage(`${name} must be one of ${choices.join(', ')}, not "${text}".`);
}
