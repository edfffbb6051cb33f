/** How the command ends when it cannot do what was asked. */
import { getSystemErrorMap } from 'node:util';
import { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';

export const EXIT = { ok: 0, invalid: 1, usage: 2, failure: 3 } as const;

export type Code = PqveilErrorCode | 'usage' | 'exists' | 'locked' | 'write-failed' | 'listen-failed';

export class CommandError extends Error {
  readonly code: Code;

  constructor(code: Code, message: string) {
    super(message);
    this.code = code;
  }
}

export const usage = (message: string) => new CommandError('usage', message);

/** The cause in a few words, without the system call or a temporary file's name. */
export function reasonOf(error: unknown): string {
  const { errno, message } = Object(error);
  return getSystemErrorMap().get(errno)?.[1] ?? message ?? String(error);
}

/** Runs `read`, and names the file in what it throws. */
export async function about<T>(path: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof PqveilError)) throw error;
    throw new CommandError(error.code, `${path}: ${error.message}`);
  }
}

const USAGE_CODES: Code[] = ['usage', 'invalid-argument', 'unknown-scheme', 'not-tracing'];

export function describeError(error: unknown) {
  const isExpected = error instanceof CommandError || error instanceof PqveilError;
  const code = isExpected ? error.code : 'internal';
  const text = isExpected ? error.message : String(Object(error).stack ?? error);
  // A key pasted where its file's name belongs would otherwise be echoed into a log.
  const message = text.replace(/(pqveil:[a-z-]{0,40}secret[a-z-]{0,40}:)[\w:-]+/g, '$1[redacted]');
  const peer = error instanceof PqveilError ? error.peer : undefined;
  return { code, message, peer, exitCode: USAGE_CODES.includes(code) ? EXIT.usage : EXIT.failure };
}
