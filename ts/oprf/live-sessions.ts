import { PqveilError } from '../shared/checks/error.ts';
import type { OprfKey } from './key.ts';
import type { OprfServerSession } from './server-session.ts';

interface Entry {
  session: OprfServerSession;
  keyId: string;
  /** The next request's. */
  number: number;
  /** Whether its state counts towards the bound. Only that of `gold` grows with a batch. */
  isBounded: boolean;
  lastUsed: Clocks;
}

/** Only the wall clock shows the time that a machine spent in a snapshot, and only the other is never set back. */
type Clocks = [wall: number, steady: number];

const readClocks = (): Clocks => [Date.now(), performance.now()];

/** A handler's sessions. Idle ones go when the next request comes, so no timer keeps a process alive. */
export class LiveSessions {
  /** The least recently used first. */
  readonly #entries = new Map<string, Entry>();
  readonly #capacity: number;
  readonly #idleMs: number;
  readonly #maxStateBytes: number;

  constructor(capacity: number, idleMs: number, maxStateBytes: number) {
    this.#capacity = capacity;
    this.#idleMs = idleMs;
    this.#maxStateBytes = maxStateBytes;
  }

  #dropIdle(): void {
    for (const [id, { lastUsed }] of this.#entries) {
      if (readClocks().every((now, clock) => now - lastUsed[clock] < this.#idleMs)) return;
      this.close(id);
    }
  }

  /** Newcomers are refused rather than let in at the cost of a live session. */
  checkHasRoom(): void {
    if (this.#capacity === 0) {
      throw new PqveilError(
        'too-large',
        'This server takes no sessions, only one-shot queries of mode aes or am.',
      );
    }
    this.#dropIdle();
    if (this.#entries.size < this.#capacity) return;
    throw new PqveilError('busy', 'The server has as many OPRF sessions as it allows. Try again shortly.');
  }

  checkCanHold(moreBytes: number): void {
    let total = moreBytes;
    for (const { session, isBounded } of this.#entries.values()) if (isBounded) total += session.stateBytes;
    if (total <= this.#maxStateBytes) return;
    throw new PqveilError('busy', 'The server holds as much OPRF state as it allows. Try again shortly.');
  }

  add(session: OprfServerSession, { keyId, mode }: OprfKey): void {
    const isBounded = mode === 'gold';
    this.#entries.set(session.id, { session, keyId, number: 0, isBounded, lastUsed: readClocks() });
  }

  /** A session serves only the key that it was opened under, or one account could spend another's allowance. */
  find(id: string, keyId: string, number: number): Entry {
    this.#dropIdle();
    const entry = this.#entries.get(id);
    if (entry?.keyId !== keyId) {
      throw new PqveilError(
        'session-ended',
        'The server has no such session: it has expired or ended. Open a new one.',
      );
    }
    if (number === entry.number) return entry;
    throw new PqveilError(
      'out-of-order',
      `The batch is number ${number}, but ${entry.number} is next. Send each once, in order.`,
    );
  }

  /** Only a batch that is answered keeps its session alive, or a client that is refused could hold its place. */
  respond(entry: Entry, batch: Uint8Array): Uint8Array<ArrayBuffer> {
    const { session } = entry;
    try {
      const response = session.respond(batch);
      this.#entries.delete(session.id);
      this.#entries.set(session.id, { ...entry, number: entry.number + 1, lastUsed: readClocks() });
      return response;
    } finally {
      if (!session.isOpen) this.close(session.id);
    }
  }

  close(id: string): void {
    this.#entries.get(id)?.session.dispose();
    this.#entries.delete(id);
  }
}
