import { PqveilError } from '../runtime/error.ts';
import type { OprfServerSession } from './server-session.ts';

interface Entry {
  session: OprfServerSession;
  keyId: string;
  lastUsed: number;
}

/** A handler's sessions. Idle ones go when the next request comes, so no timer keeps a process alive. */
export class LiveSessions {
  /** The least recently used first. */
  readonly #entries = new Map<string, Entry>();
  readonly #capacity: number;
  readonly #idleMs: number;

  constructor(capacity: number, idleMs: number) {
    this.#capacity = capacity;
    this.#idleMs = idleMs;
  }

  #dropIdle(): void {
    for (const [id, { lastUsed }] of this.#entries) {
      if (performance.now() - lastUsed < this.#idleMs) return;
      this.close(id);
    }
  }

  /** Newcomers are refused rather than let in at the cost of a live session. */
  checkHasRoom(): void {
    this.#dropIdle();
    if (this.#entries.size < this.#capacity) return;
    throw new PqveilError('busy', 'The server has as many OPRF sessions as it allows. Try again shortly.');
  }

  add(session: OprfServerSession, keyId: string): void {
    this.#entries.set(session.id, { session, keyId, lastUsed: performance.now() });
  }

  /** A session serves only the key that it was opened under, or one account could spend another's allowance. */
  use(id: string, keyId: string): OprfServerSession {
    this.#dropIdle();
    const entry = this.#entries.get(id);
    if (entry?.keyId !== keyId) {
      throw new PqveilError(
        'session-ended',
        'The server has no such session: it has expired or ended. Open a new one.',
      );
    }
    this.#entries.delete(id);
    this.add(entry.session, keyId);
    return entry.session;
  }

  close(id: string): void {
    this.#entries.get(id)?.session.dispose();
    this.#entries.delete(id);
  }
}
