// The package's messages speak to programmers. Whatever went wrong, this gives a sentence for a visitor.
import { PqveilError } from 'pqveil/wallet';

/** An error whose message is written for the visitor, and is shown as it is. */
export class Problem extends Error {}

/** The server's own "no", as opposed to a request that went unanswered. */
export class Refusal extends Error {
  readonly code: string;
  readonly status: number;

  constructor({ code, message }: { code: string; message: string }, status: number) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** Sentences by the code of a `PqveilError` or a `Refusal`. A function words one from the error's details. */
export type Sentences = Partial<Record<string, string | ((error: PqveilError) => string | undefined)>>;

export const NO_ANSWER = 'The server did not answer. Check that it runs, then try again.';
export const BUSY = 'The server is busy or out of order. Try again in a moment.';
const CLOCK = 'Your clock and the site’s disagree. Check this device’s date and time.';
export const NO_CODE = 'This page could not load its code. Check that the server runs, then try again.';
export const STORAGE = 'This browser’s storage is full or blocked. Free some or allow it, then try again.';
export const FILE_CHANGED = 'The file has changed or moved since you chose it. Choose it again.';
const UNKNOWN = 'Something went wrong. Try again, or reload the page.';

/** What a code means on any screen. */
const COMMON: Partial<Record<string, string>> = {
  'wrong-epoch': CLOCK,
  expired: CLOCK,
  'storage-failed': STORAGE,
  'network-error': NO_ANSWER,
  'read-failed': NO_ANSWER,
  'http-error': BUSY,
  'invalid-response': BUSY,
  'rate-limited': BUSY,
  unavailable: BUSY,
  busy: BUSY,
  internal: BUSY,
  'not-found': BUSY,
  'wasm-unsupported': 'This browser cannot run the demo. Update it, or use another.',
  'worker-failed': NO_CODE,
  'wasm-load-failed': NO_CODE,
};

/** What the browser itself throws, by name. */
const BROWSER: Partial<Record<string, string>> = {
  TimeoutError: NO_ANSWER,
  QuotaExceededError: STORAGE,
  SecurityError: STORAGE,
  NotReadableError: FILE_CHANGED,
  NotFoundError: FILE_CHANGED,
};

/** `own` says what a code means in one form. The demo's server words its refusals for visitors itself. */
export function sentenceFor(error: unknown, own: Sentences = {}): string {
  const sentence = lookUp(error, own);
  if (sentence) return sentence;
  console.error(error);
  return UNKNOWN;
}

function lookUp(error: unknown, own: Sentences): string | undefined {
  if (error instanceof Problem) return error.message;
  if (error instanceof DOMException) return BROWSER[error.name];
  if (!(error instanceof Refusal || error instanceof PqveilError)) return undefined;
  const entry = own[error.code];
  if (error instanceof Refusal)
    return typeof entry === 'string' ? entry : (COMMON[error.code] ?? error.message);
  // The package wraps what a callback of the page threw.
  if (error.cause instanceof Problem) return error.cause.message;
  return (typeof entry === 'function' ? entry(error) : entry) ?? COMMON[error.code];
}
