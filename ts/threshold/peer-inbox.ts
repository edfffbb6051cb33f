import { PqveilError } from '../shared/checks/error.ts';
import { Inbox, MAX_MESSAGE_BYTES } from '../shared/links/link.ts';

/** The rounds are in lockstep, so an honest peer is never further ahead. */
const MAX_UNREAD = 2;

/** An inbox that a peer cannot flood. */
export class PeerInbox extends Inbox {
  readonly #peer: number;
  #unread = 0;

  constructor(peer: number) {
    super();
    this.#peer = peer;
  }

  /** Call this before each `push()`. If it says no, the inbox has failed, and the connection should be dropped. */
  admit(length: number): boolean {
    if (length <= MAX_MESSAGE_BYTES && ++this.#unread <= MAX_UNREAD) return true;
    const problem = length > MAX_MESSAGE_BYTES ? 'a message past the limit' : 'messages out of turn';
    this.fail(
      new PqveilError('inconsistent-peer', `Party ${this.#peer} sent ${problem}.`, { peer: this.#peer }),
    );
    return false;
  }

  override next(): Promise<Uint8Array> {
    this.#unread--;
    return super.next();
  }
}
