/** A queue that lets a few tasks run at once, and only one of each name. */
export class Turns {
  readonly #limit: number;
  readonly #running = new Set<string>();
  readonly #waiting = new Set<{ name: string; start(): void }>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Waits for a turn, which lasts until `end(name)`. An abort leaves the queue. */
  take(name: string, signal: AbortSignal): Promise<void> {
    return new Promise((start, reject) => {
      const waiter = { name, start };
      signal.addEventListener('abort', () => this.#waiting.delete(waiter) && reject(signal.reason));
      if (!this.#tryToStart(waiter)) this.#waiting.add(waiter);
    });
  }

  end(name: string): void {
    this.#running.delete(name);
    for (const waiter of this.#waiting) {
      if (!this.#tryToStart(waiter)) continue;
      this.#waiting.delete(waiter);
      return;
    }
  }

  #tryToStart({ name, start }: { name: string; start(): void }): boolean {
    if (this.#running.size >= this.#limit || this.#running.has(name)) return false;
    this.#running.add(name);
    start();
    return true;
  }
}
