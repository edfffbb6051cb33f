/** What `sign` and `verify` share. */
import type { Profile } from '../sign/index.ts';
import { oneOf } from './arguments.ts';
import { usage } from './errors.ts';

interface Flags {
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

export function checkSuitsMayo({ context, profile }: Flags): void {
  if (context !== undefined || profile !== undefined)
    throw usage('Standard MAYO signatures have no --context and no --profile.');
}

export function signaturePath(file: string, flag: string, given: string | undefined): string {
  if (given === undefined && file === '-') throw usage(`With standard input, --${flag} is required.`);
  return given ?? `${file}.sig`;
}
