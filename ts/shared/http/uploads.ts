/** Bounds what the package's handlers hold of unfinished requests, however many connections a server takes. */
import { PqveilError } from '../checks/error.ts';

/** For all handlers together, since they share the memory. */
const MAX_HELD_BYTES = 64 << 20;

/** The oldest first. */
const unfinished = /* @__PURE__ */ new Set<Upload>();
let heldBytes = 0;

/**
 * Reads a request's body, and counts it as held until `end()`. When too much is held the oldest uploads are dropped:
 * were the newest refused, a few stalled ones could keep everyone out.
 */
export class Upload {
  readonly #reader: ReadableStreamDefaultReader<Uint8Array>;
  #bytes = 0;

  constructor(reader: ReadableStreamDefaultReader<Uint8Array>) {
    this.#reader = reader;
    unfinished.add(this);
  }

  /** The next piece. It throws `busy` if the upload has been dropped. */
  async read(): Promise<ReadableStreamReadResult<Uint8Array>> {
    const result = await this.#reader.read();
    if (!unfinished.has(this))
      throw new PqveilError('busy', 'The server is receiving too much, and dropped this upload. Try again.');
    this.#bytes += result.value?.length ?? 0;
    heldBytes += result.value?.length ?? 0;
    for (const oldest of unfinished) {
      if (heldBytes <= MAX_HELD_BYTES) break;
      if (oldest !== this && oldest.#bytes > 0) oldest.#drop();
    }
    return result;
  }

  end(): void {
    if (unfinished.delete(this)) heldBytes -= this.#bytes;
  }

  #drop(): void {
    this.end();
    this.#reader.cancel().catch(() => {});
  }
}
