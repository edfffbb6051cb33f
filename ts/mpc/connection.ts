import { PqveilError } from '../shared/checks/error.ts';
import { closeLink, type Link } from '../shared/links/link.ts';
import type { Correlations } from './correlations.ts';

/** A session's link. At the first of a failure and a disposal it closes, and takes what depends on it along. */
export class Connection implements Link {
  readonly timeoutMs: number;
  readonly #link: Link;
  /** Those that are not yet spent. */
  readonly correlations = new Set<Correlations>();
  #interrupt: ((error: PqveilError) => void) | undefined;
  #isOpen = true;

  constructor(link: Link, timeoutMs: number) {
    this.timeoutMs = timeoutMs;
    this.#link = link;
  }

  checkOpen(): void {
    if (!this.#isOpen) throw ended();
  }

  send(peer: number, message: Uint8Array<ArrayBuffer>): Promise<void> {
    return this.#unlessClosed(async () => this.#link.send(peer, message));
  }

  receive(peer: number): Promise<Uint8Array> {
    return this.#unlessClosed(async () => this.#link.receive(peer));
  }

  close(reason?: unknown): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#interrupt?.(ended());
    for (const correlations of this.correlations) correlations.dispose();
    closeLink(this.#link, reason);
  }

  #unlessClosed<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.checkOpen();
      this.#interrupt = reject;
      work().then(resolve, reject);
    });
  }
}

function ended(): PqveilError {
  return new PqveilError('session-ended', 'This session has ended. Open a new one.');
}
