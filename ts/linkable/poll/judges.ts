/** The threads that judge a tally's ballots. */
import { PqveilError } from '../../shared/checks/error.ts';
import { nodeThreads, Thread } from '../../shared/platform/thread.ts';
import { WebThread } from '../../shared/platform/web-thread.ts';
import { loader } from '../module.ts';
import type { Poll } from './poll.ts';
import type { Job, Verdict } from './tally-worker.ts';

/** A thread has the ring's encoding twice while it starts, and the prepared ring. */
const BYTES_PER_MEMBER = 96;
const BYTES_PER_THREAD = 16 << 20;
/** What all threads may take in a browser, which does not say how much there is. */
const BROWSER_BYTES = 1 << 30;

/** One thread for each core, or as many as have room for a ring of this size. */
export function defaultWorkers(members: number): number {
  const os = globalThis.process?.getBuiltinModule?.('node:os');
  const cores = os?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
  const room = os ? Math.min(os.totalmem(), process.constrainedMemory() || Infinity) / 4 : BROWSER_BYTES;
  return Math.max(1, Math.min(cores, Math.floor(room / (BYTES_PER_THREAD + BYTES_PER_MEMBER * members))));
}

function newThread(): Thread<Job, Verdict[]> | WebThread<Job, Verdict[]> {
  // Bundlers find the Web Worker by this exact form, and must not take Node's script for an asset as well.
  return nodeThreads()
    ? new Thread(new URL(import.meta.url.replace(/[^/]*$/, 'tally-worker.js')))
    : new WebThread(() => new Worker(new URL('./tally-worker.js', import.meta.url), { type: 'module' }));
}

/** A thread starts only once those before it are all at work, so a few ballots cost one thread. */
export class Judges {
  readonly #poll: Poll;
  readonly #threads: ReturnType<typeof newThread>[];
  readonly #started = new Set<object>();
  #isStopped = false;

  constructor(poll: Poll, workers: number) {
    this.#poll = poll;
    this.#threads = Array.from({ length: workers }, newThread);
  }

  async judge(texts: string[]): Promise<Verdict[]> {
    if (texts.length === 0) return [];
    const { module: wasm } = await loader.load();
    // A call would start a stopped thread again.
    if (this.#isStopped) throw new PqveilError('aborted', 'The tally has ended.');
    const { id, scope, choices, profile, ring } = this.#poll;
    const thread = this.#threads.reduce((best, other) => (other.load < best.load ? other : best));
    const start = this.#started.has(thread)
      ? undefined
      : { id, scope, choices, profile, wasm, ring: ring.toBytes() };
    this.#started.add(thread);
    return thread.call({ start, texts });
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await Promise.all(this.#threads.map((thread) => thread.stop()));
  }
}
