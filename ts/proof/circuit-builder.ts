import { count, invalid, within } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { Circuit } from './circuit.ts';
import { type Bit, Gates, MAX_WIRES, Wire } from './gates.ts';
import { type CircuitValue, valueBytes } from './values.ts';

/** An unsigned number's bits, lowest first. It is a plain array, to slice and join. */
export type Word = readonly Bit[];

/** Makes a circuit from operations on words. Words that meet must have the same width. */
export class CircuitBuilder {
  readonly #gates = new Gates();

  /** An empty circuit. */
  constructor() {
    makeOpaque(this, 'CircuitBuilder');
  }

  /** The circuit's next input. */
  input(width: number): Word {
    return this.#gates.input(count('width', width));
  }

  /** Makes `word` the circuit's next output. */
  output(word: Word): void {
    this.#gates.output(this.#checked(word));
  }

  /** A word of known bits. */
  constant(value: CircuitValue, width: number): Word {
    this.#gates.checkRoom(count('width', width));
    const bytes = valueBytes({ name: 'The constant', width, value }).reverse();
    return Array.from({ length: width }, (_, i) => (((bytes[i >> 3] as number) >> (i & 7)) & 1) as Bit);
  }

  /** Flips every bit. */
  not(word: Word): Word {
    return this.#checked(word).map((bit) => this.#gates.not(bit));
  }

  /** Bit by bit. It adds nothing to a proof. */
  xor(first: Word, ...others: Word[]): Word {
    return this.#fold(first, others, (a, b) => a.map((bit, i) => this.#gates.xor(bit, b[i] as Bit)));
  }

  /** Bit by bit. */
  and(first: Word, ...others: Word[]): Word {
    return this.#fold(first, others, (a, b) => a.map((bit, i) => this.#gates.and(bit, b[i] as Bit)));
  }

  /** Bit by bit. */
  or(first: Word, ...others: Word[]): Word {
    return this.#fold(first, others, (a, b) => this.not(this.and(this.not(a), this.not(b))));
  }

  /** The sum, without its last carry. */
  add(first: Word, ...others: Word[]): Word {
    const gates = this.#gates;
    return this.#fold(first, others, (a, b) => {
      let carry: Bit = 0;
      return a.map((bit, i) => {
        const partial = gates.xor(bit, carry);
        if (i < a.length - 1) carry = this.#carry(carry, partial, b[i] as Bit);
        return gates.xor(partial, b[i] as Bit);
      });
    });
  }

  /** A word of one bit, which is 1 if `left` is the smaller. */
  lessThan(left: Word, right: Word): Word {
    // The sum of `right` and the complement of `left` overflows exactly then.
    return this.#fold(this.not(left), [right], (a, b) => [
      a.reduce<Bit>((carry, bit, i) => this.#carry(carry, this.#gates.xor(bit, carry), b[i] as Bit), 0),
    ]);
  }

  /** Towards the lowest bit. */
  rotateRight(word: Word, places: number): Word {
    const start = count('places', places, 0) % this.#checked(word).length;
    return [...word.slice(start), ...word.slice(0, start)];
  }

  /** Towards the highest bit. */
  rotateLeft(word: Word, places: number): Word {
    const { length } = this.#checked(word);
    return this.rotateRight(word, length - (count('places', places, 0) % length));
  }

  /** Towards the lowest bit, with zeros coming in. */
  shiftRight(word: Word, places: number): Word {
    count('places', places, 0);
    return this.#checked(word).map((_, i) => word[i + places] ?? 0);
  }

  /** Towards the highest bit, with zeros coming in. */
  shiftLeft(word: Word, places: number): Word {
    count('places', places, 0);
    return this.#checked(word).map((_, i) => word[i - places] ?? 0);
  }

  /** The circuit so far, as a Bristol Fashion file. */
  toBristol(): string {
    return this.#gates.toBristol();
  }

  /** The circuit so far, ready for statements. */
  async build(): Promise<Circuit> {
    return Circuit.fromBristol(this.toBristol());
  }

  /** The majority of `carry`, a and `b` with one AND, where `partial` is a XOR `carry`. */
  #carry(carry: Bit, partial: Bit, b: Bit): Bit {
    const gates = this.#gates;
    return gates.xor(carry, gates.and(partial, gates.xor(b, carry)));
  }

  #fold(first: Word, others: readonly Word[], combine: (a: Word, b: Word) => Word): Word {
    const { length } = this.#checked(first);
    const odd = others.find((word) => this.#checked(word).length !== length);
    if (!odd) return others.reduce(combine, first);
    const message = `Words of ${length} and ${odd.length} bits cannot be combined. Pad the shorter with zeros.`;
    throw new PqveilError('invalid-argument', message);
  }

  #checked(word: Word): Word {
    if (!Array.isArray(word)) throw invalid('A word', 'an array of bits', word);
    if (word.length === 0) throw new PqveilError('invalid-argument', 'A word must have at least one bit.');
    for (const bit of within('A word', word, MAX_WIRES)) {
      if (bit === 0 || bit === 1) continue;
      if (!(bit instanceof Wire)) throw invalid('Each bit of a word', 'a wire, 0 or 1', bit);
      if (bit.owner !== this.#gates) {
        throw new PqveilError(
          'invalid-argument',
          'A wire is from another builder, or is behind a Proxy. Use one builder for each circuit, and its own wires.',
        );
      }
    }
    return word;
  }
}
