/** The main thread's side. The driver blocks on locks and on the disk, so it runs in a thread of its own. */
import { type Deadline, withDeadline } from '../database/deadline.ts';
import type { Entry, NewRecord, Place } from '../database/entries.ts';
import { timedOut, unavailable } from '../database/errors.ts';
import type { Draw } from '../database/quota.ts';
import type { Charge, Charged } from '../database/rate-limit.ts';
import type { Backend, Recorded, Removal } from '../database/store.ts';
import { Thread } from '../shared/platform/thread.ts';
import type { File } from './file.ts';
import type { Outcome, Unwritten, Verdict, Write } from './queries.ts';
import type { Request, Result } from './worker.ts';

interface Waiter extends Deadline {
  write: Write;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

const UNDO_INTERVAL_MS = 200;

export class SqliteBackend implements Backend {
  readonly id: string;
  readonly #thread: Thread<Request, Result>;
  readonly #file: File;
  readonly #waiting = new Set<Waiter>();
  readonly #unheard: Entry[] = [];
  #writing: Promise<void> | undefined;
  #nextUndo: NodeJS.Timeout | undefined;

  private constructor(thread: Thread<Request, Result>, file: File, id: string) {
    this.id = id;
    this.#thread = thread;
    this.#file = { ...file, id };
  }

  static async open(file: File): Promise<SqliteBackend> {
    const thread = new Thread<Request, Result>(new URL('./worker.js', import.meta.url));
    try {
      return new SqliteBackend(thread, file, (await thread.call({ file, kind: 'open' })) as string);
    } catch (error) {
      await thread.stop();
      throw error;
    }
  }

  claim(claim: Entry): Promise<boolean> {
    return this.#enqueue({ claim }) as Promise<boolean>;
  }

  record(record: NewRecord): Promise<Recorded | undefined> {
    return this.#enqueue({ record }) as Promise<Recorded | undefined>;
  }

  forget(forget: Place): Promise<boolean> {
    return this.#enqueue({ forget }) as Promise<boolean>;
  }

  draw(draw: Draw): Promise<string[] | undefined> {
    return this.#enqueue({ draw }) as Promise<string[] | undefined>;
  }

  charge(charge: Charge): Promise<Charged | undefined> {
    return this.#enqueue({ charge }) as Promise<Charged | undefined>;
  }

  lookUp(place: Place): Promise<string | undefined> {
    return this.#ask({ file: this.#file, kind: 'look-up', place }) as Promise<string | undefined>;
  }

  removeSome(graceMs: number, limit: number): Promise<Removal> {
    const before = Date.now() - graceMs;
    return this.#ask({ file: this.#file, kind: 'remove', before, limit }) as Promise<Removal>;
  }

  async close(): Promise<void> {
    try {
      await this.#writing;
      if (this.#unheard.length > 0) await this.#startWriting();
      clearTimeout(this.#nextUndo);
      await this.#thread.call({ file: this.#file, kind: 'close' });
    } finally {
      await this.#thread.stop();
    }
  }

  #ask(request: Request): Promise<Result> {
    return withDeadline(this.#file.timeoutMs, () => this.#thread.call(request));
  }

  #enqueue(write: Write): Promise<Outcome> {
    return withDeadline(
      this.#file.timeoutMs,
      (deadline) =>
        new Promise((resolve, reject) => {
          const waiter = { ...deadline, write, resolve, reject };
          this.#waiting.add(waiter);
          deadline.signal.addEventListener('abort', () => this.#waiting.delete(waiter));
          void this.#startWriting();
        }),
    );
  }

  #startWriting(): Promise<void> {
    clearTimeout(this.#nextUndo);
    this.#writing ??= this.#writeAll();
    return this.#writing;
  }

  /** The writes that arrive during one commit share the next, and so share its wait for the disk. */
  async #writeAll(): Promise<void> {
    let hasFailed: boolean;
    do {
      const waiters = [...this.#waiting];
      this.#waiting.clear();
      hasFailed = false;
      try {
        await this.#write(waiters);
      } catch (error) {
        hasFailed = true;
        for (const { reject } of waiters) reject(error);
      }
    } while (this.#waiting.size > 0 || (this.#unheard.length > 0 && !hasFailed));
    this.#writing = undefined;
    if (this.#unheard.length > 0)
      this.#nextUndo = setTimeout(() => this.#startWriting(), UNDO_INTERVAL_MS).unref();
  }

  async #write(waiters: Waiter[]): Promise<void> {
    const unheard = this.#unheard.splice(0);
    const batch = { unheard, writes: waiters.map(({ write, endsAt }) => ({ write, endsAt })) };
    const request: Request = { file: this.#file, kind: 'write', batch };
    const verdicts = (await this.#thread.call(request)) as Verdict[] | Unwritten;
    if ('reason' in verdicts) {
      // Only then are they sent again: a second removal could take out the entry of a retry that has succeeded.
      for (const entry of unheard) this.#unheard.push(entry);
      throw unavailable(new Error(verdicts.reason));
    }
    for (const [index, { write, signal, resolve, reject }] of waiters.entries()) {
      const verdict = verdicts[index];
      if (verdict === 'late') reject(timedOut(this.#file.timeoutMs));
      // A record is never taken out again: another caller may have been given its value.
      else if ('claim' in write && verdict && signal.aborted) this.#unheard.push(write.claim);
      else resolve(verdict);
    }
  }
}
