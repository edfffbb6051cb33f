import { COMMON_FLAGS } from './arguments.ts';
import type { Command, Flag } from './command.ts';
import { columns } from './output.ts';

const EXIT_CODES =
  'Exit codes: 0 done or valid, 1 invalid signature or refused ballot, 2 wrong usage, 3 any other failure.';

const spelling = ([name, { value }]: [string, Flag]) => (value ? `--${name} ${value}` : `--${name}`);

export function overview(commands: [string, Command][]): string {
  return [
    'Usage: pqveil COMMAND [options]',
    `Commands:\n${columns(commands.map(([name, { summary }]) => [`  ${name}`, summary]))}`,
    'Run "pqveil COMMAND --help" for its options, or "pqveil --version".',
    EXIT_CODES,
  ].join('\n\n');
}

export function commandHelp(name: string, { summary, details, operands, flags }: Command): string {
  const entries = Object.entries({ ...flags, ...COMMON_FLAGS });
  const required = entries.filter(([, flag]) => flag.required).map(spelling);
  return [
    ['Usage: pqveil', name, ...operands, ...required, '[options]'].join(' '),
    `${summary}.\n${details}`,
    `Options:\n${columns(entries.map((entry) => [`  ${spelling(entry)}`, entry[1].help]))}`,
    EXIT_CODES,
  ].join('\n\n');
}
