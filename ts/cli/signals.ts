/** Keeps a signal from ending the command half-way through a change. */
import { constants } from 'node:os';

const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const;

const cleanUps = new Set<() => void>();
let isDeferring = false;

function runCleanUps(): void {
  for (const cleanUp of cleanUps) cleanUp();
  cleanUps.clear();
}

function end(signal: NodeJS.Signals): void {
  // A server listens too, and stops in its own time.
  if (process.listenerCount(signal) > 1) return;
  runCleanUps();
  // Dying of the signal tells a shell to stop its script. A container's first process cannot, so it exits.
  process.off(signal, end);
  process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

/** From now on, a signal takes effect only between turns of the event loop, so synchronous work is finished. */
export function deferSignals(): void {
  if (isDeferring) return;
  isDeferring = true;
  for (const signal of SIGNALS) process.on(signal, end);
  process.on('exit', runCleanUps);
}

/** Runs `cleanUp` when `work` ends, or when the process ends first. Call `deferSignals()` before making the mess. */
export async function cleaningUp<T>(cleanUp: () => void, work: () => Promise<T>): Promise<T> {
  cleanUps.add(cleanUp);
  try {
    return await work();
  } finally {
    if (cleanUps.delete(cleanUp)) cleanUp();
  }
}
