/** What `sign` and `verify` share. */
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

/** Refuses the flags that signatures of this `family` have no use for. */
export function refuseFlags(family: string, flags: Flags, unused: (keyof Flags)[]): void {
  if (unused.some((name) => flags[name] !== undefined))
    throw usage(`${family} signatures have ${unused.map((name) => `no --${name}`).join(' and ')}.`);
}

export function signaturePath(file: string, flag: string, given: string | undefined): string {
  if (given === undefined && file === '-') throw usage(`With standard input, --${flag} is required.`);
  return given ?? `${file}.sig`;
}
