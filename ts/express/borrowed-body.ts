/**
 * Lends a request's body to a guard, and then puts it back for the routes. Node takes nothing back once a stream has
 * emitted `end`, which it does when more is asked for than it has. So each read asks for exactly what has arrived.
 */
import type { IncomingMessage } from 'node:http';
import { markRewound } from '../node/request.ts';

/** @internal */
export class BorrowedBody {
  readonly #incoming: IncomingMessage;
  /** NaN if the body is chunked. */
  readonly #length: number;
  readonly #pieces: Buffer[] = [];
  #taken = 0;
  #isReturned = false;
  #wake = () => {};
  readonly #onEvent = () => this.#wake();

  constructor(incoming: IncomingMessage, headers: Headers) {
    this.#incoming = incoming;
    this.#length = Number(headers.get('content-length') ?? Number.NaN);
  }

  /** Call it once, and only for a request that has a body, since a stream is slow to make. */
  lend(): ReadableStream<Uint8Array> {
    const source: UnderlyingDefaultSource<Uint8Array> = {
      pull: async (controller) => {
        const piece = await this.#read();
        if (piece) controller.enqueue(piece);
        else controller.close();
      },
    };
    return new ReadableStream(source, { highWaterMark: 0 });
  }

  /** Ends the loan. The request's stream then gives the whole body, less its first `skipped` bytes. */
  giveBack(skipped: number): void {
    this.#isReturned = true;
    this.#wake();
    // Removing a listener that was never added would disturb the stream's state.
    if (this.#incoming.listeners('readable').includes(this.#onEvent))
      this.#incoming.off('readable', this.#onEvent).off('close', this.#onEvent);
    if (this.#taken === 0) return;
    markRewound(this.#incoming);
    const pieces = this.#pieces.splice(0);
    if (this.#taken > skipped) this.#incoming.unshift(Buffer.concat(pieces).subarray(skipped));
  }

  async #read(): Promise<Buffer | undefined> {
    const incoming = this.#incoming;
    while (!this.#isReturned) {
      if (incoming.readableLength > 0) {
        const piece: Buffer = incoming.read(incoming.readableLength);
        this.#pieces.push(piece);
        this.#taken += piece.length;
        return piece;
      }
      if (Number.isNaN(this.#length) ? incoming.complete : this.#taken >= this.#length) break;
      if (incoming.destroyed) throw new Error('The request was cut off.');
      await new Promise<void>((wake) => {
        this.#wake = wake;
        if (!incoming.listeners('readable').includes(this.#onEvent))
          incoming.on('readable', this.#onEvent).on('close', this.#onEvent);
        // Asks the socket for more.
        else incoming.read(0);
      });
    }
    return undefined;
  }
}
