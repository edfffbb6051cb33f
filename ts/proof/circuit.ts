import {
  type BytesOrString,
  checkInternal,
  encoding,
  INTERNAL,
  named,
  string,
} from '../shared/checks/arguments.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { wiping } from '../shared/keys/secret.ts';
import { messageBytes } from '../shared/modules/hasher.ts';
import { CircuitStatement } from './circuit-statement.ts';
import { loader, type ProofInstance } from './module.ts';
import { type CircuitValue, slots, valueList } from './values.ts';

/** Room for the most gates, on generous lines. */
const MAX_TEXT_BYTES = 96 << 20;

/** A Boolean circuit. It holds nothing secret. */
export class Circuit {
  /** A hash of the circuit, in hexadecimal. Its text's spacing and wire numbers do not count. */
  readonly id: string;
  /** In bits. */
  readonly inputWidths: readonly number[];
  /** In bits. */
  readonly outputWidths: readonly number[];
  /** The XOR, AND and INV gates. Copies and constants do not count, and a `MAND` counts as its ANDs. */
  readonly gates: number;
  /** The ANDs alone, which set a proof's size. */
  readonly andGates: number;
  readonly #wasm: ProofInstance;
  readonly #program: Uint8Array;

  /** Private: use `fromBristol()` or a `CircuitBuilder`. */
  constructor(guard: typeof INTERNAL, wasm: ProofInstance, text: Uint8Array) {
    checkInternal(guard, 'Circuit.fromBristol() or a CircuitBuilder');
    makeOpaque(this, 'Circuit');
    const compiled = wasm.call((exports) => exports.parse_circuit(text));
    this.#wasm = wasm;
    this.#program = compiled.program;
    this.id = compiled.id;
    this.inputWidths = Object.freeze(compiled.inputWidths);
    this.outputWidths = Object.freeze(compiled.outputWidths);
    this.gates = compiled.gates;
    this.andGates = compiled.andGates;
  }

  /** Reads the contents of a Bristol Fashion file. */
  static async fromBristol(text: BytesOrString): Promise<Circuit> {
    const name = 'The circuit';
    if (typeof text === 'string') string(name, text, MAX_TEXT_BYTES);
    const copy = new Uint8Array(encoding(name, messageBytes(name, text), MAX_TEXT_BYTES));
    return new Circuit(INTERNAL, await loader.load(), copy);
  }

  /** The outputs, for a value of each input. */
  evaluate(inputs: readonly CircuitValue[]): Uint8Array<ArrayBuffer>[] {
    return wiping(valueList(slots('inputs', inputs, this.inputWidths)), (list) =>
      this.#wasm.call((exports) => exports.evaluate_circuit(this.#program, list)),
    );
  }

  /** "I know values of the `'secret'` inputs that, with the others, give these outputs." */
  statement(options: {
    inputs: readonly (CircuitValue | 'secret')[];
    outputs: readonly CircuitValue[];
  }): CircuitStatement {
    const { inputs, outputs } = named('statement()', options, ['inputs', 'outputs']);
    return new CircuitStatement(INTERNAL, this.#wasm, {
      program: this.#program,
      inputs: slots('inputs', inputs, this.inputWidths),
      outputs: slots('outputs', outputs, this.outputWidths),
    });
  }
}
