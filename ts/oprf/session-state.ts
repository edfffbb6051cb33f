import { PqveilError } from '../shared/checks/error.ts';
import { SecretBytes } from '../shared/keys/secret.ts';

/** A failed check may have leaked part of the state, and a trap or any unforeseen error may hide a failed check. */
export function endsSession(error: unknown): boolean {
  return !(error instanceof PqveilError) || ['inconsistent-peer', 'internal'].includes(error.code);
}

/** One side's state. It only ever moves forward, and nothing can read it out. */
export class SessionState {
  readonly #state: SecretBytes;
  #isOpen = true;
  /** Wipes any part of the state that stays in the module. */
  onEnd: (() => void) | undefined;

  constructor(bytes: Uint8Array) {
    this.#state = new SecretBytes(bytes);
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  get byteLength(): number {
    return this.#isOpen ? this.#state.bytes.length : 0;
  }

  checkOpen(): void {
    if (!this.#isOpen) throw new PqveilError('session-ended', 'This session has ended. Open a new one.');
  }

  /** Runs a step, whose result has the next state. */
  advance<T extends { state: Uint8Array }>(step: (state: Uint8Array) => T): T {
    this.checkOpen();
    try {
      const result = step(this.#state.bytes);
      this.#state.replace(result.state);
      return result;
    } catch (error) {
      if (endsSession(error)) this.end();
      throw error;
    }
  }

  end(): void {
    this.#isOpen = false;
    this.#state.wipe();
    this.onEnd?.();
  }
}
