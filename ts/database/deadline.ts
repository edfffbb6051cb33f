import { timedOut } from './errors.ts';

export interface Deadline {
  /** Aborts as the caller is told that the time is up. Whatever ends after that, nobody hears of. */
  signal: AbortSignal;
  /** By `now()`. */
  endsAt: number;
}

/** Milliseconds on a clock that is never set, and that all of a process's threads share. */
export const now = (): number => Number(process.hrtime.bigint() / 1_000_000n);

/** Rejects after `timeoutMs`, whatever `work` is doing. */
export function withDeadline<T>(timeoutMs: number, work: (deadline: Deadline) => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const controller = new AbortController();
    const timer = setTimeout(() => {
      const error = timedOut(timeoutMs);
      reject(error);
      controller.abort(error);
    }, timeoutMs);
    work({ signal: controller.signal, endsAt: now() + timeoutMs })
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
