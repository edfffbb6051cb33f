import { timedOut } from './errors.ts';

/** Rejects after `timeoutMs` whatever `work` is doing, and calls what it gave to `onTimeout`. */
export function withDeadline<T>(
  timeoutMs: number,
  work: (onTimeout: (cancel: () => void) => void) => Promise<T>,
): Promise<T> {
  return new Promise((resolve, reject) => {
    let cancel: (() => void) | undefined;
    const timer = setTimeout(() => {
      reject(timedOut(timeoutMs));
      cancel?.();
    }, timeoutMs);
    work((given) => {
      cancel = given;
    })
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
