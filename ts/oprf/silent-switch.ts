import type { Asking } from '../../wasm/oprf.js';
import { Slot } from '../shared/modules/slot.ts';
import type { OprfInstance } from './module.ts';
import type { SessionState } from './session-state.ts';

/** The set-up of silent transfers costs as many bytes as they save over about this many inputs. */
const PAYS_FROM_INPUTS = 700;
/** A session of unknown length that has had this many inputs is taken to go on. */
const LONG_SESSION_INPUTS = 1024;

/** Looks for the set-up in a batch's response, once that has been finalized. */
export type TakeSetup = (response: Uint8Array) => void;

/** A client's batches in `am-trusted-client`, which switch to silent transfers once that pays. */
export class SilentSwitch {
  readonly #wasm: OprfInstance;
  readonly #state: SessionState;
  readonly #slot: Slot;
  readonly #expected: number;
  #asked = 0;
  #isSilent = false;

  constructor(wasm: OprfInstance, state: SessionState, expectedInputs: number) {
    this.#wasm = wasm;
    this.#state = state;
    this.#slot = new Slot(wasm);
    this.#expected = expectedInputs;
    state.onEnd = this.#slot.empty;
  }

  /** Starts a batch of the `count` inputs in a `list`. */
  query(context: Uint8Array, list: Uint8Array, count: number): { batch: Asking; takeSetup: TakeSetup } {
    const asked = this.#asked + count;
    const pays =
      asked <= this.#expected ? this.#expected - asked >= PAYS_FROM_INPUTS : asked >= LONG_SESSION_INPUTS;
    const { batch } = this.#state.advance((state) =>
      this.#wasm.call((exports) => exports.query_in_slot(this.#slot.id, pays, state, context, list)),
    );
    this.#asked = asked;
    const takeSetup: TakeSetup = (response) => {
      if (!pays || this.#isSilent || !this.#state.isOpen) return;
      this.#isSilent = this.#state.advance((state) =>
        this.#wasm.call((exports) => exports.fill_slot(this.#slot.id, state, response)),
      ).isSilent;
    };
    return { batch, takeSetup };
  }
}
