/** How the parties of a protocol reach each other. */

import { count, invalid } from '../checks/arguments.ts';
import { PqveilError } from '../checks/error.ts';
import { makeOpaque } from '../checks/opaque.ts';

/** No party sends a longer message, so a link may refuse one. */
export const MAX_MESSAGE_BYTES = 16 << 20;
/** What an inbox holds unread. The rounds are in lockstep, so an honest peer stays far below this. */
const MAX_HELD = { messages: 1024, bytes: 4 * MAX_MESSAGE_BYTES };

/**
 * One party's way to the others. It must keep order, and be authenticated and confidential. Parties send before they
 * receive, so it must also take in messages that have not yet been asked for.
 */
export interface Link {
  /** The message is the link's to keep. */
  send(peer: number, message: Uint8Array<ArrayBuffer>): void | Promise<void>;
  /**
   * The peer's next message, which is wiped after use. It rejects if the peer has gone, and a `PqveilError` is
   * passed on as it is.
   */
  receive(peer: number): Promise<Uint8Array>;
  /**
   * The last call, with a `reason` after a failure, so that peers can fail at once. What was sent before must still
   * arrive.
   */
  close?(reason?: PqveilError): void;
}

export function unavailable(peer: number, problem: string, cause?: unknown): PqveilError {
  return new PqveilError('peer-unavailable', `Party ${peer} ${problem}`, { cause, peer });
}

export function checkLink(link: Link): Link {
  if (typeof link?.send === 'function' && typeof link.receive === 'function') return link;
  throw invalid('link', 'an object with send() and receive()', link);
}

/** The protocol's outcome is settled by now, so a link that fails to close does not replace it. */
export function closeLink(link: Link, reason: unknown): void {
  try {
    link.close?.(reason as PqveilError | undefined);
  } catch {}
}

/** A queue of one peer's messages, for building a {@link Link}. */
export class Inbox {
  readonly #messages: Uint8Array[] = [];
  readonly #waiting: { resolve(message: Uint8Array): void; reject(error: Error): void }[] = [];
  #failure: Error | undefined;

  /** An empty queue. */
  constructor() {
    makeOpaque(this, 'Inbox');
  }

  /** Adds a message that has arrived. Past 1,024 unread messages or 64 MiB, the queue fails with `too-large`. */
  push(message: Uint8Array): void {
    if (this.#failure) return;
    const reader = this.#waiting.shift();
    if (reader) reader.resolve(message);
    else if (this.#wouldOverflow(message))
      this.fail(new PqveilError('too-large', 'A peer sent more than an inbox holds unread.'));
    else this.#messages.push(message);
  }

  #wouldOverflow(message: Uint8Array): boolean {
    const bytes = this.#messages.reduce((sum, { byteLength }) => sum + byteLength, message.byteLength);
    return this.#messages.length === MAX_HELD.messages || bytes > MAX_HELD.bytes;
  }

  /** Ends the queue. What it holds can still be read. */
  fail(error: Error): void {
    this.#failure ??= error;
    for (const reader of this.#waiting.splice(0)) reader.reject(error);
  }

  /** The oldest message that has not been read, once there is one. */
  async next(): Promise<Uint8Array> {
    const message = this.#messages.shift();
    if (message) return message;
    if (this.#failure) throw this.#failure;
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }
}

/** A link for each of some parties in one program, which then has all their shares: for tests and examples. */
export function localLinks(parties: number): Link[] {
  const indices = [...Array(Math.min(count('parties', parties, 2), 7)).keys()];
  if (indices.length < parties) throw new PqveilError('invalid-argument', 'parties must be from 2 to 7.');
  const inboxes = indices.map(() => indices.map(() => new Inbox()));
  const inbox = (from: number, to: number) => inboxes[from]?.[to] as Inbox;
  return indices.map((self) => ({
    send: (peer, message) => inbox(self, peer).push(message),
    receive: (peer) => inbox(peer, self).next(),
    close(reason) {
      const message = reason ? `Party ${self} gave up: ${reason.message}` : `Party ${self} has left.`;
      for (const peer of indices)
        inbox(self, peer).fail(new PqveilError('peer-unavailable', message, { peer: self }));
    },
  }));
}
