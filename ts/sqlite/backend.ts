/** The main thread's side. The driver blocks on locks and on the disk, so it runs in a thread of its own. */
import { type Deadline, withDeadline } from '../database/deadline.ts';
import { timedOut } from '../database/errors.ts';
import type { Backend, Entry } from '../database/store.ts';
import { Thread } from '../shared/platform/thread.ts';
import type { File } from './file.ts';
import type { Verdict } from './queries.ts';
import type { Request, Result } from './worker.ts';

interface Claim extends Deadline {
  entry: Entry;
  resolve(isFirst: boolean): void;
  reject(error: unknown): void;
}

export class SqliteBackend implements Backend {
  readonly id: string;
  readonly #thread: Thread<Request, Result>;
  readonly #file: File;
  readonly #waiting = new Set<Claim>();
  readonly #unheard: Entry[] = [];
  #writing: Promise<void> | undefined;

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
          this.#writing ??= this.#writeAll();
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
      await this.#thread.call({ file: this.#file, kind: 'close' });
    } finally {
      await this.#thread.stop();
    }
  }

  /** The claims that arrive during one commit share the next, and so share its wait for the disk. */
  async #writeAll(): Promise<void> {
    while (this.#waiting.size + this.#unheard.length > 0) {
      const claims = [...this.#waiting];
      this.#waiting.clear();
      await this.#write(claims).catch((error) => {
        for (const { reject } of claims) reject(error);
      });
    }
    this.#writing = undefined;
  }

  async #write(claims: Claim[]): Promise<void> {
    const batch = {
      // Sent once only: a second removal could take out the entry of a retry that has succeeded.
      unheard: this.#unheard.splice(0),
      claims: claims.map(({ entry, endsAt }) => ({ entry, endsAt })),
    };
    const verdicts = (await this.#thread.call({ file: this.#file, kind: 'write', batch })) as Verdict[];
    for (const [index, { entry, signal, resolve, reject }] of claims.entries()) {
      const verdict = verdicts[index];
      if (verdict === 'late') reject(timedOut(this.#file.timeoutMs));
      else if (verdict && signal.aborted) this.#unheard.push(entry);
      else resolve(verdict);
    }
  }
}
