import { PqveilError } from 'pqveil/proof';
import { inWorker } from '../in-worker.ts';
import type { Job, Report } from './prove-worker.ts';

/** Proves in a Worker of its own, which `signal` stops at once. */
export function proveInWorker(job: Job, signal: AbortSignal, onBuilt: (milliseconds: number) => void) {
  const worker = new Worker(new URL('./prove-worker.ts', import.meta.url), { type: 'module' });
  return inWorker<Report, { proof: Uint8Array; milliseconds: number }>(
    worker,
    job,
    signal,
    (report, finish) => {
      if (report.step === 'build') onBuilt(report.milliseconds);
      else if (report.step === 'prove') finish(report);
      else throw new PqveilError(report.code, 'The proving worker failed.');
    },
  );
}
