import { PqveilError } from '../checks/error.ts';

/** The error for an optional peer dependency that did not load. Any `advice` follows the command. */
export function missingDriver(name: string, version: number, cause: unknown, advice = ''): PqveilError {
  const [reason] = String(Object(cause).message).split('\n');
  const message = `The driver ${name} did not load (${reason}). Run: npm install ${name}@${version}${advice}`;
  return new PqveilError('missing-driver', message, { cause });
}
