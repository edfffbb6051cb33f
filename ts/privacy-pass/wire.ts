/** The TLS-style fields that Privacy Pass structures are made of. Integers are big-endian. */

import { PqveilError } from '../shared/checks/error.ts';
import { concat } from '../shared/modules/bytes.ts';

export const u16 = (value: number): number[] => [value >> 8, value & 0xff];

/** `content` after its length as a minimal QUIC varint (RFC 9000, section 16). */
export function varintPrefixed(content: Uint8Array): Uint8Array<ArrayBuffer> {
  const { length } = content;
  if (length < 0x40) return concat([[length], content]);
  return concat([
    length < 0x4000 ? u16(0x4000 | length) : [...u16(0x8000 | (length >> 16)), ...u16(length & 0xffff)],
    content,
  ]);
}

/** Takes fields off the front of a structure, and throws errors that call it by `name`. */
export class WireReader {
  readonly #name: string;
  #rest: Uint8Array;

  constructor(name: string, bytes: Uint8Array) {
    this.#name = name;
    this.#rest = bytes;
  }

  get isEmpty(): boolean {
    return this.#rest.length === 0;
  }

  malformed(problem: string): PqveilError {
    return new PqveilError('malformed', `The ${this.#name} ${problem}.`);
  }

  take(length: number): Uint8Array {
    if (length > this.#rest.length) throw new PqveilError('truncated', `The ${this.#name} is truncated.`);
    const field = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return field;
  }

  integer(bytes: number, high = 0): number {
    return this.take(bytes).reduce((value, byte) => value * 256 + byte, high);
  }

  /** A reader of all that is left, which must be one vector with a minimal varint length. */
  wholeVector(): WireReader {
    const first = this.integer(1);
    const size = 1 << (first >> 6);
    const length = this.integer(size - 1, first & 0x3f);
    if (size > 1 && length < 2 ** (4 * size - 2)) throw this.malformed('has a length that is not minimal');
    const content = new WireReader(this.#name, this.take(length));
    this.end();
    return content;
  }

  end(): void {
    if (!this.isEmpty) throw this.malformed('has trailing bytes');
  }
}
