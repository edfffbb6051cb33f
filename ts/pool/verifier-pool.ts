import { availableParallelism } from 'node:os';
import type { IssuerPublicKey } from '../blind/index.ts';
import type * as credential from '../credential/index.ts';
import {
  atMost,
  type BytesOrString,
  checkInternal,
  count,
  INTERNAL,
  named,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { type Addon, findAddon } from './addon.ts';
import { type Job, showingJob, spendJob, tokenJob } from './jobs.ts';
import { type AnyPublicKey, VerifierThread } from './verifier-thread.ts';

/** What `VerifierPool.create()` takes. */
export interface VerifierPoolOptions {
  /** How many threads verify. The default is one for each core. */
  workers?: number | undefined;
  /** How many tokens may wait while every thread is at work. The default is 128 for each thread. */
  maxQueue?: number | undefined;
  /** What verifies. The default, `auto`, is the native addon if it is installed, and otherwise WebAssembly. */
  engine?: 'auto' | 'native' | 'webassembly' | undefined;
}

const MAX_WORKERS = 1024;
const QUEUE_PER_WORKER = 128;
/** A thread holds its next token already, so that it does not idle while the main thread is busy. */
const TOKENS_PER_THREAD = 2;

/** Threads that verify tokens, showings and spends, from one queue. Pass it to a server as the `verifier`. */
export class VerifierPool implements credential.CredentialVerifier {
  /** How many threads verify. */
  readonly workers: number;
  /** How many tokens may wait. */
  readonly maxQueue: number;
  readonly #addon: Addon | undefined;
  readonly #threads: VerifierThread[];
  readonly #waiting: ((thread: VerifierThread) => void)[] = [];
  readonly #unanswered = new Set<Promise<boolean>>();
  #closing: Promise<void> | undefined;

  /** Private: use `create()`. */
  constructor(guard: typeof INTERNAL, options: VerifierPoolOptions) {
    checkInternal(guard, 'VerifierPool.create()');
    makeOpaque(this, 'VerifierPool');
    const {
      workers = availableParallelism(),
      maxQueue,
      engine = 'auto',
    } = named('VerifierPool.create()', options, ['workers', 'maxQueue', 'engine']);
    this.workers = atMost('workers', workers, MAX_WORKERS);
    this.maxQueue = maxQueue === undefined ? QUEUE_PER_WORKER * workers : count('maxQueue', maxQueue, 0);
    if (!['auto', 'native', 'webassembly'].includes(engine))
      throw new PqveilError('invalid-argument', "engine must be 'auto', 'native' or 'webassembly'.");
    const found = engine === 'webassembly' ? undefined : findAddon(engine === 'native');
    this.#addon = found?.addon;
    this.#threads = Array.from({ length: workers }, () => new VerifierThread(found?.file));
  }

  /** What verifies: `webassembly`, or the addon and its backend, such as `native (avx2)`. */
  get engine(): string {
    return this.#addon ? `native (${this.#addon.backend()})` : 'webassembly';
  }

  /** Resolves once every thread is ready. */
  static async create(options: VerifierPoolOptions = {}): Promise<VerifierPool> {
    const pool = new VerifierPool(INTERNAL, options);
    try {
      await Promise.all(pool.#threads.map((thread) => thread.start()));
    } catch (error) {
      await pool.close();
      throw error;
    }
    return pool;
  }

  /** What `publicKey.verify()` says. Await it: a promise is truthy. Throws `busy` when the queue is full. */
  async verify(options: {
    publicKey: IssuerPublicKey;
    token: Uint8Array;
    message: BytesOrString;
    metadata?: BytesOrString | undefined;
    context?: BytesOrString | undefined;
  }): Promise<boolean> {
    const job = tokenJob(options);
    return this.#run(options.publicKey, job);
  }

  /** What a credential's `publicKey.verify()` says. It is awaited and queued as `verify()` is. */
  async verifyShowing<S extends credential.Schema>(
    options: credential.ShowingToVerify<S> & { publicKey: credential.IssuerPublicKey<S> },
  ): Promise<boolean> {
    const job = showingJob(options as Parameters<typeof showingJob>[0]);
    return this.#run(options.publicKey, job);
  }

  /** What `publicKey.verifySpend()` says, which alone is no payment. It is awaited and queued as `verify()` is. */
  async verifySpend<S extends credential.Schema>(
    options: credential.SpendToVerify<S> & { publicKey: credential.BalancePublicKey<S> },
  ): Promise<boolean> {
    const job = spendJob(options as Parameters<typeof spendJob>[0]);
    return this.#run(options.publicKey, job);
  }

  async #run(publicKey: AnyPublicKey, job: Job | undefined): Promise<boolean> {
    if (this.#closing) throw new PqveilError('disposed', 'This pool has been closed. Create another.');
    if (!job) return false;
    if (this.#unanswered.size >= this.workers + this.maxQueue) {
      throw new PqveilError('busy', 'Too many tokens are waiting. Try again shortly.', { retryAfter: 1 });
    }
    const verdict = new Promise<boolean>((resolve, reject) => {
      this.#waiting.push((thread) => thread.verify(publicKey, job).then(resolve, reject));
    });
    this.#unanswered.add(verdict);
    this.#dispatch();
    try {
      return await verdict;
    } finally {
      this.#unanswered.delete(verdict);
      this.#dispatch();
    }
  }

  /** Finishes the tokens that it has taken, and stops the threads. */
  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#unanswered).then(async () => {
      await Promise.all(this.#threads.map((thread) => thread.stop()));
    });
    return this.#closing;
  }

  #dispatch(): void {
    while (this.#waiting.length > 0) {
      const thread = this.#threads.reduce((best, other) => (other.load < best.load ? other : best));
      if (thread.load >= TOKENS_PER_THREAD) return;
      this.#waiting.shift()?.(thread);
    }
  }
}
