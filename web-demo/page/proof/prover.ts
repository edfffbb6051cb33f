import type { Job, Report } from './prove-worker.js';

/** Proves in a Worker of its own, which takes the secret's buffer, and which `signal` stops at once. */
export function proveInWorker(job: Job, signal: AbortSignal, onBuilt: (milliseconds: number) => void) {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./prove-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<{ proof: Uint8Array; milliseconds: number }>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () => reject(new Error('The proving worker did not load. Try again.'));
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.step === 'build') onBuilt(data.milliseconds);
      else if (data.step === 'prove') resolve(data);
      else reject(new Error(data.message));
    };
    worker.postMessage(job, [job.secret.buffer]);
  }).finally(() => worker.terminate());
}
