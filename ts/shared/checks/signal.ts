/** Giving up: at the caller's signal, or after some time. */
import { atMost, invalid } from './arguments.ts';
import { PqveilError } from './error.ts';

/** A timer set for longer fires at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export function optionalSignal(signal: AbortSignal | undefined): AbortSignal | undefined {
  if (signal === undefined || typeof signal?.aborted === 'boolean') return signal;
  throw invalid('signal', "an AbortSignal, such as a controller's signal", signal);
}

function aborted(signal: AbortSignal): PqveilError {
  return new PqveilError('aborted', 'The signal aborted the call.', { cause: signal.reason });
}

export function checkNotAborted(signal: AbortSignal | null | undefined): void {
  if (signal?.aborted) throw aborted(signal);
}

/** Stops waiting when `signal` aborts, even for work that ignores it. */
export async function unlessAborted<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  if (!signal) return work();
  checkNotAborted(signal);
  let stop = () => {};
  try {
    return await new Promise<T>((resolve, reject) => {
      stop = () => reject(aborted(signal));
      signal.addEventListener('abort', stop);
      work().then(resolve, reject);
    });
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

export function milliseconds(name: string, value: unknown): number {
  return atMost(name, value, MAX_TIMEOUT_MS);
}

/** Stops waiting after `timeoutMs` milliseconds. */
export async function unlessLate<T>(timeoutMs: number, work: Promise<T>, late: () => Error): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    return await new Promise<T>((resolve, reject) => {
      timer = setTimeout(() => reject(late()), timeoutMs);
      work.then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
  }
}
