import type { Asking } from '../../wasm/oprf.js';
import {
  type BytesOrString,
  checkInternal,
  count,
  INTERNAL,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { SecretHolder, wiping } from '../shared/keys/secret.ts';
import { inputList, type OprfMode } from './inputs.ts';
import { message } from './messages.ts';
import { loader, type OprfInstance } from './module.ts';
import { type OprfPublicKey, selectedMode } from './public-key.ts';
import { OprfQuery } from './query.ts';
import { SessionState } from './session-state.ts';
import { SilentSwitch } from './silent-switch.ts';

const SPLIT_THEM = 'Send them in several batches.';

/** The client's side of a session, which pays for oblivious transfer once. It cannot be stored or copied. */
export class OprfSession extends SecretHolder {
  /** The mode of the server's key. */
  readonly mode: OprfMode;
  readonly #publicKey: OprfPublicKey | undefined;
  readonly #wasm: OprfInstance;
  readonly #state: SessionState;
  readonly #request: Uint8Array;
  readonly #silent: SilentSwitch | undefined;
  #connection: { id: string; maxBatch: number } | undefined;
  /** The `gold` batch whose last check is still to come. */
  #unfinalized: object | undefined;

  /** Private: use `create()`. */
  constructor(
    guard: typeof INTERNAL,
    wasm: OprfInstance,
    mode: OprfMode,
    opened: Asking,
    publicKey: OprfPublicKey | undefined,
    expectedInputs: number,
  ) {
    checkInternal(guard, 'OprfSession.create()');
    const state = new SessionState(opened.state);
    super('OprfSession', () => state.end());
    this.mode = mode;
    this.#publicKey = publicKey;
    this.#wasm = wasm;
    this.#state = state;
    this.#request = opened.request;
    this.#silent = mode === 'am-trusted-client' ? new SilentSwitch(wasm, state, expectedInputs) : undefined;
  }

  /**
   * Starts a session. Send its `request`, and give the answer to `connect()`. A `publicKey` selects mode `gold`.
   * `expectedInputs` is no limit: it lets `am-trusted-client` tell sooner whether silent transfers will pay.
   */
  static async create(
    options: {
      mode?: OprfMode | undefined;
      publicKey?: OprfPublicKey | undefined;
      expectedInputs?: number | undefined;
    } = {},
  ): Promise<OprfSession> {
    const { publicKey, expectedInputs = 0 } = named('OprfSession.create()', options, [
      'mode',
      'publicKey',
      'expectedInputs',
    ]);
    count('expectedInputs', expectedInputs, 0);
    const mode = selectedMode(options.mode, publicKey);
    const wasm = await loader.load();
    const opened = wasm.call((exports) =>
      withHedgedRandomness((seed) =>
        publicKey ? exports.open_gold_session(publicKey.toBytes(), seed) : exports.open_session(mode, seed),
      ),
    );
    return new OprfSession(INTERNAL, wasm, mode, opened, publicKey, expectedInputs);
  }

  /** What to send to the server's `accept()`. */
  get request(): Uint8Array<ArrayBuffer> {
    return this.#request.slice();
  }

  /** In `gold`, what every answer is checked against. */
  get publicKey(): OprfPublicKey | undefined {
    return this.#publicKey;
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
      throw new PqveilError('out-of-order', 'The session is connected already. Start a batch.');
    const bytes = message('response', response);
    const { id, maxBatch } = this.#state.advance((state) =>
      this.#wasm.call((exports) =>
        withHedgedRandomness((seed) => exports.connect_session(state, bytes, seed)),
      ),
    );
    this.#connection = { id, maxBatch };
  }

  #checkCanPrepare(): void {
    this.checkNotDisposed();
    if (!this.#publicKey)
      throw new PqveilError('wrong-scheme', `Mode ${this.mode} prepares nothing. Call query() at once.`);
    this.#state.checkOpen();
    this.#connected();
    if (this.#unfinalized)
      throw new PqveilError(
        'out-of-order',
        "The last batch is not finalized. Pass the server's response to its finalize().",
      );
  }

  /**
   * In `gold`, starts a batch of exactly `count` inputs, which need not be known yet. It gives a request for the server,
   * whose response goes to `advance()`. The batch before must have been finalized.
   */
  prepare(options: { count: number }): Uint8Array<ArrayBuffer> {
    this.#checkCanPrepare();
    const size = count('count', named('prepare()', options, ['count']).count, 0);
    if (size > this.maxBatch)
      throw new PqveilError(
        'too-large',
        `${size} inputs are past the limit of ${this.maxBatch}. ${SPLIT_THEM}`,
      );
    return this.#state.advance((state) =>
      this.#wasm.call((exports) => withHedgedRandomness((seed) => exports.prepare_batch(state, size, seed))),
    ).request;
  }

  /** In `gold`, takes a response and gives the next request, or `undefined` once the batch is ready for `query()`. */
  advance(response: Uint8Array): Uint8Array<ArrayBuffer> | undefined {
    this.#checkCanPrepare();
    const bytes = message('response', response);
    return this.#state.advance((state) => this.#wasm.call((exports) => exports.advance_batch(state, bytes)))
      .request;
  }

  /**
   * Starts the next batch. The server takes every batch once, in the order in which they were made. In `gold` it uses up
   * the preparation, and disposing of the batch before it is finalized ends the session.
   */
  query(options: { inputs: readonly BytesOrString[]; context?: BytesOrString | undefined }): OprfQuery {
    this.checkNotDisposed();
    const context = optionalInput('context', named('query()', options, ['inputs', 'context']).context);
    const { inputs } = options;
    const [joined, silent] = [inputList(inputs, this.maxBatch, SPLIT_THEM), this.#silent];
    if (silent) {
      const { batch, takeSetup } = wiping(joined, (list) => silent.query(context, list, inputs.length));
      return new OprfQuery(INTERNAL, this.#wasm, batch.state, batch.request, undefined, takeSetup);
    }
    const { batch } = wiping(joined, (list) =>
      this.#state.advance((state) =>
        this.#wasm.call((exports) => exports.query_session(state, context, list)),
      ),
    );
    if (!this.#publicKey) return new OprfQuery(INTERNAL, this.#wasm, batch.state, batch.request);
    const waiting = {
      resume: () => {
        this.#unfinalized = undefined;
      },
      abandon: () => {
        if (this.#unfinalized === waiting) this.#state.end();
      },
    };
    this.#unfinalized = waiting;
    return new OprfQuery(INTERNAL, this.#wasm, batch.state, batch.request, waiting);
  }
}
