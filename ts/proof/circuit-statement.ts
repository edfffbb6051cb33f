import {
  type BytesOrString,
  candidate,
  checkInternal,
  type INTERNAL,
  invalid,
  named,
  optionalInput,
  optionalString,
  string,
} from '../shared/checks/arguments.ts';
import { makeOpaque } from '../shared/checks/opaque.ts';
import { wiping, withRandomness } from '../shared/keys/secret.ts';
import type { ProofInstance } from './module.ts';
import type { ProofProfile } from './preimage-statement.ts';
import { type CircuitValue, type Slot, slots, valueList } from './values.ts';

/** VOLE-in-the-head, whose proofs are smaller, or ZKB++. */
export type ProofBackend = 'vole' | 'zkbpp' | 'unruh';

/** Room for a proof of the largest circuit under Unruh's transform. */
const MAX_PROOF_BYTES = 256 << 20;

function isSecret({ name, value }: Slot): boolean {
  if (typeof value === 'string' && value !== 'secret') {
    throw invalid(name, "the word 'secret', a Uint8Array or a bigint", value);
  }
  return value === 'secret';
}

/** A circuit, which of its inputs are secret, the other inputs, and the outputs. It holds nothing secret. */
export class CircuitStatement {
  readonly #wasm: ProofInstance;
  readonly #secretWidths: readonly number[];
  readonly #statement: readonly [
    program: Uint8Array,
    isSecret: Uint8Array,
    publics: Uint8Array,
    outputs: Uint8Array,
  ];

  /** Private: use a circuit's `statement()`. */
  constructor(
    guard: typeof INTERNAL,
    wasm: ProofInstance,
    parts: { program: Uint8Array; inputs: readonly Slot[]; outputs: readonly Slot[] },
  ) {
    checkInternal(guard, "a circuit's statement()");
    makeOpaque(this, 'CircuitStatement');
    const { program, inputs, outputs } = parts;
    this.#wasm = wasm;
    this.#secretWidths = inputs.filter(isSecret).map(({ width }) => width);
    this.#statement = [
      program,
      Uint8Array.from(inputs, (slot) => Number(isSecret(slot))),
      valueList(inputs.filter((slot) => !isSecret(slot))),
      valueList(outputs),
    ];
    wasm.call((exports) => exports.check_circuit_statement(...this.#statement));
  }

  /**
   * A proof that verifies under `context` alone. `secrets` has the secret inputs in order, and wrong ones throw.
   * The default backend is `vole`. Only that has profiles, and its default is `fast`.
   */
  prove(options: {
    secrets: readonly CircuitValue[];
    context?: BytesOrString | undefined;
    backend?: ProofBackend | undefined;
    profile?: ProofProfile | undefined;
  }): Uint8Array<ArrayBuffer> {
    const {
      secrets,
      context,
      backend = 'vole',
      profile,
    } = named('prove()', options, ['secrets', 'context', 'backend', 'profile']);
    const given = [
      string('backend', backend),
      optionalString('profile', profile),
      optionalInput('context', context),
    ] as const;
    return wiping(valueList(slots('secrets', secrets, this.#secretWidths)), (list) =>
      this.#wasm.call((exports) =>
        withRandomness((seed) => exports.prove_circuit(...this.#statement, list, ...given, seed)),
      ),
    );
  }

  /** `backend` and `profile` accept that one alone, which bounds the work that a stranger's proof can cause. */
  verify(options: {
    proof: Uint8Array;
    context?: BytesOrString | undefined;
    backend?: ProofBackend | undefined;
    profile?: ProofProfile | undefined;
  }): boolean {
    const { proof, context, backend, profile } = named('verify()', options, [
      'proof',
      'context',
      'backend',
      'profile',
    ]);
    const given = [
      candidate('proof', proof, MAX_PROOF_BYTES),
      optionalString('backend', backend),
      optionalString('profile', profile),
      optionalInput('context', context),
    ] as const;
    return this.#wasm.call((exports) => exports.verify_circuit(...this.#statement, ...given));
  }
}
