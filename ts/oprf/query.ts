import {
  type BytesOrString,
  checkInternal,
  INTERNAL,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { SecretBytes, SecretHolder, wiping, withCopy } from '../shared/keys/secret.ts';
import { inputList, modeName, outputsOf } from './inputs.ts';
import { MAX_QUERY_INPUTS, message } from './messages.ts';
import { loader, type OprfInstance } from './module.ts';
import { endsSession } from './session-state.ts';
import type { TakeSetup } from './silent-switch.ts';

/** A `gold` session, which goes on only once its batch has passed the last check. */
interface WaitingSession {
  resume(): void;
  /** Ends it, unless it has resumed. */
  abandon(): void;
}

/** Some inputs that are waiting for the server's answer: a one-shot query, or one batch of a session. */
export class OprfQuery extends SecretHolder {
  readonly #wasm: OprfInstance;
  readonly #state: SecretBytes;
  readonly #request: Uint8Array;
  readonly #session: WaitingSession | undefined;
  readonly #takeSetup: TakeSetup | undefined;
  #isFinalized = false;
  #hasFailed = false;

  /** Private: use `create()` or `session.query()`. */
  constructor(
    guard: typeof INTERNAL,
    wasm: OprfInstance,
    state: Uint8Array,
    request: Uint8Array,
    session?: WaitingSession,
    takeSetup?: TakeSetup,
  ) {
    checkInternal(guard, 'OprfQuery.create() or session.query()');
    const secret = new SecretBytes(state);
    super('OprfQuery', () => secret.wipe(() => session?.abandon()));
    this.#wasm = wasm;
    this.#state = secret;
    this.#request = request;
    this.#session = session;
    this.#takeSetup = takeSetup;
  }

  /** A query of up to 16 inputs that needs one round trip and no state on the server. */
  static async create(options: {
    mode?: 'aes' | 'am' | undefined;
    inputs: readonly BytesOrString[];
    context?: BytesOrString | undefined;
  }): Promise<OprfQuery> {
    const mode = modeName(named('OprfQuery.create()', options, ['mode', 'inputs', 'context']).mode);
    const context = new Uint8Array(optionalInput('context', options.context));
    const create = async (list: Uint8Array) => {
      const wasm = await loader.load();
      const { state, request } = wasm.call((exports) =>
        withHedgedRandomness((seed) => exports.create_query(mode, context, list, seed)),
      );
      return new OprfQuery(INTERNAL, wasm, state, request);
    };
    return wiping(inputList(options.inputs, MAX_QUERY_INPUTS, 'Use an OprfSession.'), (list) =>
      withCopy(list, create),
    );
  }

  /** What to send to the server. */
  get request(): Uint8Array<ArrayBuffer> {
    return this.#request.slice();
  }

  /**
   * The outputs, once: 32 bytes each, in the inputs' order. After a refused response, the right one still works, except
   * after a failed proof in `gold` or a failed set-up of silent transfers. Those end the batch and its session.
   */
  finalize(response: Uint8Array): Uint8Array<ArrayBuffer>[] {
    this.checkNotDisposed();
    if (this.#isFinalized) {
      throw new PqveilError(
        'already-finalized',
        'This query has given its outputs, and is used up. Make a new one.',
      );
    }
    if (this.#hasFailed)
      throw new PqveilError('session-ended', 'This batch failed, and its session has ended. Open a new one.');
    const bytes = message('response', response);
    const outputs = this.#outputs(bytes);
    try {
      this.#takeSetup?.(bytes);
    } catch (error) {
      for (const output of outputs) output.fill(0);
      this.#hasFailed = true;
      this.#state.wipe();
      throw error;
    }
    this.#isFinalized = true;
    this.#state.wipe();
    this.#session?.resume();
    return outputs;
  }

  #outputs(response: Uint8Array): Uint8Array<ArrayBuffer>[] {
    try {
      return outputsOf(this.#wasm.call((exports) => exports.finalize(this.#state.bytes, response)));
    } catch (error) {
      if (this.#session && endsSession(error)) {
        this.#hasFailed = true;
        this.#state.wipe();
        this.#session.abandon();
      }
      throw error;
    }
  }
}
