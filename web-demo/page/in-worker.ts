import { NO_CODE, Problem } from './forms/problems.ts';

/**
 * Gives `job` to a fresh Worker, and ends that as soon as it has answered or `signal` aborts.
 * `onMessage` calls `finish` with the result, or throws.
 */
export function inWorker<Message, Result>(
  worker: Worker,
  job: unknown,
  signal: AbortSignal,
  onMessage: (message: Message, finish: (result: Result) => void) => void,
): Promise<Result> {
  return new Promise<Result>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () => reject(new Problem(NO_CODE));
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      try {
        onMessage(data, resolve);
      } catch (error) {
        reject(error);
      }
    };
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}
