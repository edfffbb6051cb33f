/** The main thread's side. The driver blocks on locks and on the disk, so it runs in a thread of its own. */
import { withDeadline } from '../database/deadline.ts';
import type { Backend, Entry } from '../database/store.ts';
import { Thread } from '../runtime/thread.ts';
import type { File } from './file.ts';
import type { Request, Result } from './worker.ts';

interface Claim {
  entry: Entry;
  resolve(isFirst: boolean): void;
  reject(error: unknown): void;
}

export class SqliteBackend implements Backend {
  readonly #thread = new Thread<Request, Result>(new URL('./worker.js', import.meta.url));
  readonly #file: File;
  readonly #waiting = new Set<Claim>();
  #isWriting = false;

  private constructor(file: File) {
    this.#file = file;
  }

  static async open(file: File): Promise<SqliteBackend> {
    const backend = new SqliteBackend(file);
    try {
      await backend.#thread.call({ file, kind: 'open' });
    } catch (error) {
      await backend.#thread.stop();
      throw error;
    }
    return backend;
  }

  claim(entry: Entry): Promise<boolean> {
    return withDeadline(
      this.#file.timeoutMs,
      (onTimeout) =>
        new Promise((resolve, reject) => {
          const claim = { entry, resolve, reject };
          this.#waiting.add(claim);
          onTimeout(() => this.#waiting.delete(claim));
          if (!this.#isWriting) void this.#write();
        }),
    );
  }

  removeSome(graceMs: number, limit: number): Promise<number> {
    const request: Request = { file: this.#file, kind: 'remove', before: Date.now() - graceMs, limit };
    return withDeadline(this.#file.timeoutMs, () => this.#thread.call(request) as Promise<number>);
  }

  async close(): Promise<void> {
    try {
      await this.#thread.call({ file: this.#file, kind: 'close' });
    } finally {
      await this.#thread.stop();
    }
  }

  /** The claims that arrive during one commit share the next, and so share its wait for the disk. */
  async #write(): Promise<void> {
    this.#isWriting = true;
    while (this.#waiting.size > 0) {
      const claims = [...this.#waiting];
      this.#waiting.clear();
      try {
        const entries = claims.map(({ entry }) => entry);
        const verdicts = (await this.#thread.call({ file: this.#file, kind: 'claim', entries })) as boolean[];
        for (const [index, { resolve }] of claims.entries()) resolve(verdicts[index]);
      } catch (error) {
        for (const { reject } of claims) reject(error);
      }
    }
    this.#isWriting = false;
  }
}
