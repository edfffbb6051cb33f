/** What both databases say when they fail. */
import { PqveilError } from '../shared/checks/error.ts';

export function unavailable(cause: unknown): PqveilError {
  if (cause instanceof PqveilError) return cause;
  // A refused connection to a host with several addresses has a code and no message.
  const { message, code } = Object(cause);
  const text = `The database of spent tokens failed (${message || code}). Check that it can be reached and written.`;
  return new PqveilError('unavailable', text, { cause });
}

export function timedOut(timeoutMs: number): PqveilError {
  return unavailable(new Error(`no answer within ${timeoutMs} ms`));
}

export function checkVersion(where: string, found: number, known: number): void {
  if (found >= 1 && found <= known) return;
  throw new PqveilError(
    'unsupported-version',
    `${where} has version ${found} of the schema, and this release knows version ${known}. Upgrade pqveil.`,
  );
}
