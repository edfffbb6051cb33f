/** Makes proofs while the wallet is idle, so that a spend need not wait for one. */
import { afterPause } from '../shared/platform/idle.ts';
import { nextWithHolderKey, planProofs } from './proofs.ts';
import type { Services } from './services.ts';

/** About as many tokens as an engine must see made before it has optimised their code. */
const REHEARSALS = 12;

export class Preparer {
  readonly #services: Services;
  #rehearsals = 0;
  #callsUnderWay = 0;
  #cancel: (() => void) | undefined;
  #round = new AbortController();

  /** Each round follows the opening or one of this tab's own writes, and ends, so an unused wallet does nothing. */
  constructor(services: Services) {
    this.#services = services;
    services.db.onOwnChange = () => this.#schedule();
    services.db.closed.addEventListener('abort', () => this.#stop());
    this.#schedule();
    // This makes no proof, so it needs no pause, and a showing may be the page's first act.
    this.#rehearse(this.#round.signal).catch(() => {});
  }

  /** Runs what a user waits for. Only a proof that has begun can delay it. */
  async pausedFor<T>(work: () => Promise<T>): Promise<T> {
    this.#callsUnderWay++;
    this.#stop();
    try {
      return await work();
    } finally {
      this.#callsUnderWay--;
      this.#schedule();
    }
  }

  #stop(): void {
    this.#cancel?.();
    this.#round.abort();
  }

  #schedule(): void {
    const { db } = this.#services;
    this.#stop();
    if (this.#callsUnderWay > 0 || db.closed.aborted) return;
    this.#round = new AbortController();
    const { signal } = this.#round;
    this.#cancel = afterPause(() => {
      db.exclusively('prepare', signal, () => this.#prepare(signal))
        .then(() => this.#rehearse(signal))
        // Whatever fails, as when storage is full, a spend still makes its own proof, and reports its own errors.
        .catch(() => {});
    });
  }

  async #prepare(signal: AbortSignal): Promise<void> {
    const { db, worker } = this.#services;
    const { stale, lacking } = await db.read(planProofs);
    if (stale.length > 0) {
      await db.writeQuietly((tx) => {
        for (const id of stale) tx.delete('proofs', id);
      });
    }
    for (const { key, record } of lacking) {
      const { id, shelf } = record;
      signal.throwIfAborted();
      const bytes = await worker.call('blind', 'prepare', key.text, record);
      await db.writeQuietly(async (tx) => {
        if (bytes && (await tx.get('credentials', id))?.status === 'ready')
          tx.put('proofs', { id, shelf, bytes });
      });
    }
  }

  /** A holder key signs the context, in the worker. Tokens that go nowhere get its module, key and code ready for that. */
  async #rehearse(signal: AbortSignal): Promise<void> {
    const { db, worker } = this.#services;
    const next = this.#rehearsals < REHEARSALS && (await db.read(nextWithHolderKey));
    if (!next) return;
    const { key, record, prepared } = next;
    for (; this.#rehearsals < REHEARSALS; this.#rehearsals++) {
      signal.throwIfAborted();
      await worker.call('blind', 'show', key.text, record, new Uint8Array(), prepared);
    }
  }
}
