import { onTestFinished } from 'vitest';

/** A list that gains every worker thread which starts during this test. */
export function watchWorkers() {
  const workers = [];
  const add = (worker) => workers.push(worker);
  process.on('worker', add);
  onTestFinished(() => void process.off('worker', add));
  return workers;
}
