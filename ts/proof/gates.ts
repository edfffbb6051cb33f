import { PqveilError } from '../shared/checks/error.ts';

/** The module's limits, checked here too so that a runaway loop stops before memory does. */
export const MAX_WIRES = 1 << 21;
const MAX_VALUE_BITS = 1 << 18;
const LINES_PER_PIECE = 1 << 10;

/** A bit that depends on the inputs. Only the builder that made it can use it. */
export class Wire {
  /** @internal */
  readonly owner: Gates;
  /** @internal Gate i sets the wire i, and input bit i is the wire ~i, since inputs may come at any time. */
  readonly index: number;

  /** @internal */
  constructor(owner: Gates, index: number) {
    this.owner = owner;
    this.index = index;
  }

  /** @internal Keeps it out of Vue's proxies, as `makeOpaque()` would at a cost for each of millions of wires. */
  get [Symbol.toStringTag](): string {
    return 'Wire';
  }
}

/** A wire, or a constant. */
export type Bit = Wire | 0 | 1;

type GateName = 'XOR' | 'AND' | 'INV';

function checkValueBits(side: 'input' | 'output', bits: number): void {
  if (bits <= MAX_VALUE_BITS) return;
  throw new PqveilError('too-large', `The circuit would pass the limit of ${MAX_VALUE_BITS} ${side} bits.`);
}

/** A growing circuit on single bits. A gate whose result is known already is never added. */
export class Gates {
  readonly #inputWidths: number[] = [];
  // A column for each part of a gate: millions of small objects would take several times the memory.
  readonly #names: GateName[] = [];
  readonly #lefts: number[] = [];
  readonly #rights: number[] = [];
  readonly #outputs: (readonly Bit[])[] = [];
  #inputBits = 0;
  #outputBits = 0;

  input(width: number): Wire[] {
    this.checkRoom(width);
    checkValueBits('input', this.#inputBits + width);
    this.#inputWidths.push(width);
    return Array.from({ length: width }, () => new Wire(this, ~this.#inputBits++));
  }

  output(bits: readonly Bit[]): void {
    this.checkRoom(bits.length);
    checkValueBits('output', this.#outputBits + bits.length);
    this.#outputs.push([...bits]);
    this.#outputBits += bits.length;
  }

  not(a: Bit): Bit {
    if (typeof a === 'number') return a ? 0 : 1;
    return this.#add('INV', a.index);
  }

  xor(a: Bit, b: Bit): Bit {
    if (typeof a === 'number') return a ? this.not(b) : b;
    if (typeof b === 'number') return this.xor(b, a);
    return a === b ? 0 : this.#add('XOR', a.index, b.index);
  }

  and(a: Bit, b: Bit): Bit {
    if (typeof a === 'number') return a ? b : 0;
    if (typeof b === 'number') return this.and(b, a);
    return a === b ? a : this.#add('AND', a.index, b.index);
  }

  checkRoom(more: number): void {
    if (this.#wires + more <= MAX_WIRES) return;
    throw new PqveilError('too-large', `The circuit would pass the limit of ${MAX_WIRES} wires.`);
  }

  toBristol(): string {
    if (this.#outputs.length === 0) {
      throw new PqveilError('invalid-argument', 'The circuit has no output. Call output() first.');
    }
    // Joined piece by piece, so that the lines are never all in memory.
    const pieces: string[] = [];
    const lines: string[] = [];
    for (const line of this.#lines()) {
      if (lines.length === LINES_PER_PIECE) pieces.push(lines.splice(0).join('\n'));
      lines.push(line);
    }
    return [...pieces, ...lines, ''].join('\n');
  }

  *#lines(): Generator<string> {
    const number = (index: number) => (index < 0 ? ~index : this.#inputBits + index);
    const counted = (widths: number[]) => [widths.length, ...widths].join(' ');
    yield `${this.#names.length + this.#outputBits} ${this.#wires}`;
    yield counted(this.#inputWidths);
    yield counted(this.#outputs.map((bits) => bits.length));
    yield '';
    let next = this.#inputBits;
    for (const [i, name] of this.#names.entries()) {
      const left = number(this.#lefts[i] as number);
      const right = number(this.#rights[i] as number);
      yield name === 'INV' ? `1 1 ${left} ${next++} INV` : `2 1 ${left} ${right} ${next++} ${name}`;
    }
    // The format takes the last wires as the outputs, so each is copied there.
    for (const bit of this.#outputs.flat()) {
      yield typeof bit === 'number' ? `1 1 ${bit} ${next++} EQ` : `1 1 ${number(bit.index)} ${next++} EQW`;
    }
  }

  get #wires(): number {
    return this.#inputBits + this.#names.length + this.#outputBits;
  }

  #add(name: GateName, left: number, right = left): Wire {
    this.checkRoom(1);
    this.#lefts.push(left);
    this.#rights.push(right);
    return new Wire(this, this.#names.push(name) - 1);
  }
}
