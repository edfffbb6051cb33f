import type { Asking } from '../../wasm/oprf.js';
import {
  type BytesOrString,
  checkInternal,
  INTERNAL,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { SecretHolder, wiping } from '../shared/keys/secret.ts';
import { inputList, modeName, type OprfMode } from './inputs.ts';
import { message } from './messages.ts';
import { loader, type OprfInstance } from './module.ts';
import { OprfQuery } from './query.ts';
import { SessionState } from './session-state.ts';

/** The client's side of a session, which pays for oblivious transfer once. It cannot be stored or copied. */
export class OprfSession extends SecretHolder {
  /** The mode of the server's key. */
  readonly mode: OprfMode;
  readonly #wasm: OprfInstance;
  readonly #state: SessionState;
  readonly #request: Uint8Array;
  #connection: { id: string; maxBatch: number } | undefined;

  /** Private: use `create()`. */
  constructor(guard: typeof INTERNAL, wasm: OprfInstance, mode: OprfMode, opened: Asking) {
    checkInternal(guard, 'OprfSession.create()');
    const state = new SessionState(opened.state);
    super('OprfSession', () => state.end());
    this.mode = mode;
    this.#wasm = wasm;
    this.#state = state;
    this.#request = opened.request;
  }

  /** Starts a session. Send its `request`, and give the answer to `connect()`. */
  static async create(options: { mode?: OprfMode | undefined } = {}): Promise<OprfSession> {
    const mode = modeName(named('OprfSession.create()', options, ['mode']).mode);
    const wasm = await loader.load();
    const opened = wasm.call((exports) => withHedgedRandomness((seed) => exports.open_session(mode, seed)));
    return new OprfSession(INTERNAL, wasm, mode, opened);
  }

  /** What to send to the server's `accept()`. */
  get request(): Uint8Array<ArrayBuffer> {
    return this.#request.slice();
  }

  /** Whether it is connected, and has not ended. */
  get isOpen(): boolean {
    return this.#connection !== undefined && this.#state.isOpen;
  }

  /** The same as the server's side has. Whoever knows it can end the session. */
  get id(): string {
    return this.#connected().id;
  }

  /** The most inputs that the server takes in one batch. */
  get maxBatch(): number {
    return this.#connected().maxBatch;
  }

  #connected(): { id: string; maxBatch: number } {
    if (this.#connection) return this.#connection;
    throw new PqveilError(
      'out-of-order',
      "The session is not connected. Pass the server's response to connect().",
    );
  }

  /** Takes the server's answer to `request`. Only then does the session have an `id` and a `maxBatch`. */
  connect(response: Uint8Array): void {
    this.checkNotDisposed();
    if (this.#connection)
      throw new PqveilError('out-of-order', 'The session is connected already. Call query().');
    const bytes = message('response', response);
    const { id, maxBatch } = this.#state.advance((state) =>
      this.#wasm.call((exports) =>
        withHedgedRandomness((seed) => exports.connect_session(state, bytes, seed)),
      ),
    );
    this.#connection = { id, maxBatch };
  }

  /** Starts the next batch. The server takes every batch once, in the order in which they were made. */
  query(options: { inputs: readonly BytesOrString[]; context?: BytesOrString | undefined }): OprfQuery {
    this.checkNotDisposed();
    const context = optionalInput('context', named('query()', options, ['inputs', 'context']).context);
    const { batch } = wiping(
      inputList(options.inputs, this.maxBatch, 'Send them in several batches.'),
      (list) =>
        this.#state.advance((state) =>
          this.#wasm.call((exports) => exports.query_session(state, context, list)),
        ),
    );
    return new OprfQuery(INTERNAL, this.#wasm, batch.state, batch.request);
  }
}
