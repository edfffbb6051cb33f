import type { Answered } from '../../wasm/oprf.js';
import { checkInternal, type INTERNAL } from '../shared/checks/arguments.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { SecretBytes, SecretHolder } from '../shared/keys/secret.ts';
import { Slot } from '../shared/modules/slot.ts';
import type { OprfMode } from './inputs.ts';
import { message } from './messages.ts';
import type { OprfInstance } from './module.ts';
import { SessionState } from './session-state.ts';

/** The server's side of a session. It has its own copy of the key, which disposing of the `OprfKey` does not wipe. */
export class OprfServerSession extends SecretHolder {
  /** The same as the client's side has. Whoever knows it can end the session. */
  readonly id: string;
  readonly #wasm: OprfInstance;
  readonly #key: SecretBytes;
  readonly #state: SessionState;
  /** Where `am-trusted-client` keeps silent transfers. */
  readonly #slot: Slot | undefined;
  readonly #response: Uint8Array;

  /** Private: use `key.accept()`. */
  constructor(
    guard: typeof INTERNAL,
    wasm: OprfInstance,
    mode: OprfMode,
    keyBytes: Uint8Array,
    accepted: Answered,
  ) {
    checkInternal(guard, 'key.accept()');
    const [key, state] = [new SecretBytes(keyBytes), new SessionState(accepted.state)];
    super('OprfServerSession', () => key.wipe(() => state.end()));
    this.id = accepted.id;
    this.#wasm = wasm;
    this.#key = key;
    this.#state = state;
    this.#slot = mode === 'am-trusted-client' ? new Slot(wasm) : undefined;
    state.onEnd = this.#slot?.empty;
    this.#response = accepted.response;
  }

  /** What to send to the client's `connect()`. */
  get response(): Uint8Array<ArrayBuffer> {
    return this.#response.slice();
  }

  /** False once the client has failed a check, or the session has been disposed of. */
  get isOpen(): boolean {
    return this.#state.isOpen;
  }

  /** The size of its secret state, which in `gold` grows while a batch is being prepared. It is 0 once it has ended. Silent transfers have a bound of their own, and are not counted. */
  get stateBytes(): number {
    return this.#state.byteLength;
  }

  /** Answers the next request. One that is replayed, early or malformed is refused, and changes nothing. */
  respond(request: Uint8Array): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    const bytes = message('request', request);
    const [key, slot] = [this.#key.bytes, this.#slot];
    return this.#state.advance((state) =>
      this.#wasm.call((exports) =>
        withHedgedRandomness((seed) =>
          slot
            ? exports.respond_in_slot(slot.id, key, state, bytes, seed)
            : exports.respond_in_session(key, state, bytes, seed),
        ),
      ),
    ).response;
  }
}
