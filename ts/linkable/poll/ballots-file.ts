/** Cuts a ballots file into its entries, in bounded memory. Where its pieces end never changes them. */
import { MARKER, MAX_BALLOT_LENGTH } from './ballot.ts';

export interface Entry {
  /** From 1. */
  line: number;
  text: string;
}

/** Ballots are ASCII, so without these a file reads the same in UTF-16, and with any byte order marks. */
const IGNORED = /[\0\ufeff\ufffd]/g;
/** Stands for an entry that is too long to keep. It is no ballot. */
const OVERLONG = '?';

export class BallotsReader {
  readonly #decoder = new TextDecoder();
  #line = 1;
  #entry = '';
  #isAfterReturn = false;

  /** The entries that end in this piece. */
  *read(piece: Uint8Array): Generator<Entry> {
    const text = this.#decoder.decode(piece, { stream: true }).replace(IGNORED, '');
    if (!text) return;
    const parts = text.slice(this.#isAfterReturn && text[0] === '\n' ? 1 : 0).split(/\r\n?|\n/);
    this.#isAfterReturn = text.endsWith('\r');
    for (const [index, part] of parts.entries()) {
      if (index > 0) {
        yield* this.end();
        this.#line++;
      }
      if (part) yield* this.#extend(part);
    }
  }

  /** The entry that is under way, at the end of a line or of the file. */
  end(): Entry[] {
    const text = this.#entry;
    this.#entry = '';
    return this.#entryOf(text);
  }

  /** A ballot starts an entry even within a line, or one that a crash cut short would spoil the next. */
  *#extend(part: string): Generator<Entry> {
    const searched = this.#entry.length - MARKER.length;
    this.#entry += part;
    if (this.#entry.startsWith('#')) this.#entry = '#';
    for (
      let at = this.#entry.indexOf(MARKER, Math.max(1, searched));
      at > 0;
      at = this.#entry.indexOf(MARKER, 1)
    ) {
      yield* this.#entryOf(this.#entry.slice(0, at));
      this.#entry = this.#entry.slice(at);
    }
    // The end may be the start of a marker.
    if (this.#entry.length > MAX_BALLOT_LENGTH + MARKER.length)
      this.#entry = OVERLONG + this.#entry.slice(-MARKER.length);
  }

  #entryOf(text: string): Entry[] {
    if (text.length > MAX_BALLOT_LENGTH || text.startsWith(OVERLONG))
      return [{ line: this.#line, text: OVERLONG }];
    return text === '#' || text.trim() === '' ? [] : [{ line: this.#line, text }];
  }
}
