/** What `sign` and `verify` share. */
import type { SignatureRow } from '../shared/modules/scheme-table.ts';
import type { Profile } from '../sign/index.ts';
import { oneOf } from './arguments.ts';
import { usage } from './errors.ts';

export interface Flags {
  context: string | undefined;
  profile: string | undefined;
}

export function signatureOptions({ context, profile }: Flags) {
  return {
    context,
    profile:
      profile === undefined ? undefined : oneOf<Profile>('--profile', profile, ['fast', 'balanced', 'short']),
  };
}

/** The `options` that this row's signatures have. A flag that they have no use for is refused. */
export function optionsFor({ title, flags }: SignatureRow, options: Flags): Partial<Flags> {
  const unused = (['context', 'profile'] as const).filter((name) => !flags.includes(name));
  if (unused.some((name) => options[name] !== undefined))
    throw usage(`${title} signatures have ${unused.map((name) => `no --${name}`).join(' and ')}.`);
  return Object.fromEntries(flags.map((name) => [name, options[name]]));
}

export function signaturePath(file: string, flag: string, given: string | undefined): string {
  if (given === undefined && file === '-') throw usage(`With standard input, --${flag} is required.`);
  return given ?? `${file}.sig`;
}
