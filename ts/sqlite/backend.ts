/** The main thread's side. The driver blocks on locks and on the disk, so it runs in a thread of its own. */
import { type Deadline, withDeadline } from '../database/deadline.ts';
import { timedOut, unavailable } from '../database/errors.ts';
import type { Backend, Entry } from '../database/store.ts';
import { Thread } from '../shared/platform/thread.ts';
import type { File } from './file.ts';
import type { Unwritten, Verdict } from './queries.ts';
import type { Request, Result } from './worker.ts';

interface Claim extends Deadline {
  entry: Entry;
  resolve(isFirst: boolean): void;
  reject(error: unknown): void;
}

const UNDO_INTERVAL_MS = 200;

export class SqliteBackend implements Backend {
  readonly id: string;
  readonly #thread: Thread<Request, Result>;
  readonly #file: File;
  readonly #waiting = new Set<Claim>();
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

  claim(entry: Entry): Promise<boolean> {
    return withDeadline(
      this.#file.timeoutMs,
      (deadline) =>
        new Promise((resolve, reject) => {
          const claim = { ...deadline, entry, resolve, reject };
          this.#waiting.add(claim);
          deadline.signal.addEventListener('abort', () => this.#waiting.delete(claim));
          void this.#startWriting();
        }),
    );
  }

  removeSome(graceMs: number, limit: number): Promise<number> {
    const request: Request = { file: this.#file, kind: 'remove', before: Date.now() - graceMs, limit };
    return withDeadline(this.#file.timeoutMs, () => this.#thread.call(request) as Promise<number>);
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

  #startWriting(): Promise<void> {
    clearTimeout(this.#nextUndo);
    this.#writing ??= this.#writeAll();
    return this.#writing;
  }

  /** The claims that arrive during one commit share the next, and so share its wait for the disk. */
  async #writeAll(): Promise<void> {
    let hasFailed: boolean;
    do {
      const claims = [...this.#waiting];
      this.#waiting.clear();
      hasFailed = false;
      try {
        await this.#write(claims);
      } catch (error) {
        hasFailed = true;
        for (const { reject } of claims) reject(error);
      }
    } while (this.#waiting.size > 0 || (this.#unheard.length > 0 && !hasFailed));
    this.#writing = undefined;
    if (this.#unheard.length > 0)
      this.#nextUndo = setTimeout(() => this.#startWriting(), UNDO_INTERVAL_MS).unref();
  }

  async #write(claims: Claim[]): Promise<void> {
    const unheard = this.#unheard.splice(0);
    const batch = { unheard, claims: claims.map(({ entry, endsAt }) => ({ entry, endsAt })) };
    const request: Request = { file: this.#file, kind: 'write', batch };
    const verdicts = (await this.#thread.call(request)) as Verdict[] | Unwritten;
    if ('reason' in verdicts) {
      // Only then are they sent again: a second removal could take out the entry of a retry that has succeeded.
      for (const entry of unheard) this.#unheard.push(entry);
      throw unavailable(new Error(verdicts.reason));
    }
    for (const [index, { entry, signal, resolve, reject }] of claims.entries()) {
      const verdict = verdicts[index];
      if (verdict === 'late') reject(timedOut(this.#file.timeoutMs));
      else if (verdict && signal.aborted) this.#unheard.push(entry);
      else resolve(verdict);
    }
  }
}
