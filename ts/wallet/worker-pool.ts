/** A wallet's workers. The first answers every call and stays; helpers share a large top-up with it, and then stop. */
import { PqveilError } from '../shared/checks/error.ts';
import type { Operations } from './messages.ts';
import { type Arguments, type Result, startOwnWorker, WorkerClient } from './worker-client.ts';

const MAX_WORKERS = 4;
/** With fewer jobs waiting, the first worker finishes them before a helper has loaded its module. */
const BACKLOG_FOR_A_HELPER = 3;
const STOP_HELPERS_AFTER_MS = 2000;

type Shared = Pick<Operations['blind'], 'start' | 'resume' | 'finalize'>;

/** When a shared job runs. */
export interface Turn {
  /** Goes before the jobs that nobody waits for yet. */
  isUrgent: boolean;
  /** Once this aborts, the job is dropped unless it has begun. */
  signal: AbortSignal;
}

interface Job extends Turn {
  /** The issuer's key, which says what module the job needs. */
  key: string;
  run(worker: WorkerClient): Promise<void>;
  reject(error: unknown): void;
}

const hasDied = (error: unknown) => error instanceof PqveilError && error.code === 'worker-failed';

export class WorkerPool {
  readonly #start: () => Worker;
  readonly #started = new WeakSet<Worker>();
  readonly #first: WorkerClient;
  /** One that has failed stays here, so that no other is tried until the pool has been idle. */
  readonly #helpers = new Set<WorkerClient>();
  readonly #free = new Set<WorkerClient>();
  #queue: Job[] = [];
  #running = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closed: PqveilError | undefined;
  /** How many workers there can be. */
  readonly size: number = Math.min(globalThis.navigator?.hardwareConcurrency || 1, MAX_WORKERS);
  readonly call: WorkerClient['call'];

  constructor(start: () => Worker = startOwnWorker) {
    this.#start = start;
    this.#first = new WorkerClient(() => this.#remember(start()));
    this.#free.add(this.#first);
    this.call = this.#first.call.bind(this.#first);
  }

  /** Runs a part of a batch on whichever worker is free. It keeps no state, so it can be run again if a helper fails. */
  share<N extends keyof Shared>(
    turn: Turn,
    name: N,
    ...args: Arguments<Shared[N]>
  ): Promise<Result<Shared[N]>> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw this.#closed;
      const run = async (worker: WorkerClient) => resolve(await worker.call('blind', name, ...args));
      this.#queue.push({ ...turn, key: args[0] as string, run, reject });
      this.#dispatch();
    });
  }

  #remember(worker: Worker): Worker {
    this.#started.add(worker);
    return worker;
  }

  #dispatch(): void {
    clearTimeout(this.#timer);
    for (const { signal, reject } of this.#queue) if (signal.aborted) reject(signal.reason);
    this.#queue = this.#queue.filter(({ signal }) => !signal.aborted);
    for (const worker of this.#free) {
      const urgent = this.#queue.findIndex(({ isUrgent }) => isUrgent);
      const [job] = this.#queue.splice(Math.max(urgent, 0), 1);
      if (!job) break;
      this.#free.delete(worker);
      this.#run(worker, job);
    }
    const waiting = this.#queue[BACKLOG_FOR_A_HELPER * (this.#helpers.size + 1) - 1];
    if (waiting && this.#helpers.size < this.size - 1) this.#addHelper(waiting.key);
    if (this.#running === 0 && this.#helpers.size > 0)
      this.#timer = setTimeout(() => this.#stopHelpers(), STOP_HELPERS_AFTER_MS);
  }

  async #run(worker: WorkerClient, job: Job): Promise<void> {
    this.#running++;
    try {
      await job.run(worker);
      this.#free.add(worker);
    } catch (error) {
      if (worker === this.#first || this.#closed) {
        // Each job that waits would start another worker, to fail in the same way.
        for (const { reject } of [job, ...(hasDied(error) ? this.#queue.splice(0) : [])]) reject(error);
        this.#free.add(worker);
      } else this.#queue.unshift(job);
    }
    this.#running--;
    if (!this.#closed) this.#dispatch();
  }

  /** It gets no job until it has its module, so one that is slow or missing holds nothing up. */
  #addHelper(key: string): void {
    const helper = new WorkerClient(() => {
      const worker = this.#start();
      // An application's function may give one worker every time, which must not be stopped as a helper.
      if (this.#started.has(worker)) throw new Error('It is running already.');
      return this.#remember(worker);
    });
    this.#helpers.add(helper);
    const enlist = () => {
      if (!this.#helpers.has(helper)) return;
      this.#free.add(helper);
      this.#dispatch();
    };
    helper.call('blind', 'readKey', key).then(enlist, () => {});
  }

  #stopHelpers(reason = new PqveilError('disposed', 'This worker is no longer needed.')): void {
    clearTimeout(this.#timer);
    for (const helper of this.#helpers) {
      helper.close(reason);
      this.#free.delete(helper);
    }
    this.#helpers.clear();
  }

  close(reason: PqveilError): void {
    this.#closed = reason;
    for (const { reject } of this.#queue.splice(0)) reject(reason);
    this.#stopHelpers(reason);
    this.#first.close(reason);
  }
}
