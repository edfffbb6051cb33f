import { checkInternal, INTERNAL, named } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { checkNotAborted, milliseconds, optionalSignal } from '../shared/checks/signal.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { SecretBytes, SecretHolder } from '../shared/keys/secret.ts';
import { checkLink, type Link } from '../shared/links/link.ts';
import { DEFAULT_TIMEOUT_MS, runMachine } from '../shared/links/machine.ts';
import type { Reply } from '../shared/modules/reply.ts';
import { Slot } from '../shared/modules/slot.ts';
import { Connection } from './connection.ts';
import { Correlations, unspentBytes } from './correlations.ts';
import { type KeyShare, keyBytes } from './key-share.ts';
import type { MpcGlue } from './module.ts';
import { batchSize, descriptionOf, joinInputs, splitOutputs, type WeakPrf } from './prf.ts';

/** What `MpcSession.open()` takes. */
export interface MpcSessionOptions {
  /** Both parties must give the same one. */
  prf: WeakPrf;
  /** In an OPRF, party 0 has the key and party 1 the inputs. */
  index: 0 | 1;
  /** Left out by an OPRF's party 1. */
  key?: KeyShare | undefined;
  /** For this session alone. It is closed when the session ends. */
  link: Link;
  /** How many milliseconds to wait for each message. The default is 10,000. */
  timeoutMs?: number | undefined;
  /** Aborts the opening. */
  signal?: AbortSignal | undefined;
}

/** What `MpcSession.evaluate()` takes. */
export interface MpcEvaluateOptions {
  /** This party's shares of the inputs. An OPRF's party 1 passes whole inputs, and its party 0 none. */
  inputs?: readonly Uint8Array[] | undefined;
  /** The circulant protocols need them, for exactly this many inputs. */
  correlations?: Correlations | undefined;
  /** Aborts the call, which then throws `aborted`. */
  signal?: AbortSignal | undefined;
}

type Start = (
  exports: MpcGlue,
  handle: bigint,
  state: Uint8Array,
  number: bigint,
  seed: Uint8Array,
) => Reply<undefined>;

/**
 * One party's side of a session. Both make the same calls, one at a time, in the same order. It is secure only while the
 * other follows the protocol: one that deviates can learn this party's key share.
 */
export class MpcSession extends SecretHolder {
  /** The function that it evaluates. */
  readonly prf: WeakPrf;
  /** Which of the two parties this is. */
  readonly index: 0 | 1;
  readonly #state: SecretBytes;
  readonly #slot: Slot;
  readonly #connection: Connection;
  #calls = 0n;
  #isBusy = false;

  /** Private: use `open()`. */
  constructor(guard: typeof INTERNAL, prf: WeakPrf, index: 0 | 1, connection: Connection, bytes: Uint8Array) {
    checkInternal(guard, 'MpcSession.open()');
    const [state, slot] = [new SecretBytes(bytes), new Slot(descriptionOf(prf).wasm)];
    super('MpcSession', () => {
      slot.empty();
      state.wipe(() => connection.close());
    });
    this.prf = prf;
    this.index = index;
    this.#state = state;
    this.#slot = slot;
    this.#connection = connection;
  }

  /** Pays for the base transfers, which all of the session's calls share. */
  static async open(options: MpcSessionOptions): Promise<MpcSession> {
    const known = named('MpcSession.open()', options, ['prf', 'index', 'key', 'link', 'timeoutMs', 'signal']);
    const { prf, index } = known;
    const { wasm, encoded } = descriptionOf(prf);
    if (index !== 0 && index !== 1) throw new PqveilError('invalid-argument', 'index must be 0 or 1.');
    const timeoutMs = milliseconds('timeoutMs', known.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    const link = new Connection(checkLink(known.link), timeoutMs);
    const signal = optionalSignal(known.signal);
    const key = known.key === undefined ? undefined : keyBytes(known.key);
    try {
      const state = await runMachine(
        wasm,
        (exports, handle) =>
          withHedgedRandomness((seed) => exports.start_opening(handle, encoded, index, key, seed)),
        { link, timeoutMs, signal },
      );
      return new MpcSession(INTERNAL, prf, index, link, state);
    } catch (error) {
      link.close(error);
      throw error;
    } finally {
      key?.fill(0);
    }
  }

  /** Makes the correlations for `count` evaluations of a circulant protocol, before the inputs are known. */
  async preprocess(options: { count: number; signal?: AbortSignal | undefined }): Promise<Correlations> {
    const known = named('preprocess()', options, ['count', 'signal']);
    if (!this.prf.size)
      throw new PqveilError(
        'invalid-argument',
        `Protocol ${this.prf.protocol} needs no preprocessing. Call evaluate().`,
      );
    const count = batchSize(this.prf, 'count', known.count);
    this.#checkOpen();
    const bytes = await this.#call(known.signal, (exports, handle, state, number, seed) =>
      exports.start_preprocessing(handle, state, number, count, seed),
    );
    const correlations = new Correlations(INTERNAL, this, count, bytes);
    this.#connection.correlations.add(correlations);
    return correlations;
  }

  /** This party's shares of the outputs. In an OPRF, party 1 gets the outputs themselves and party 0 none. */
  async evaluate(options: MpcEvaluateOptions): Promise<Uint8Array<ArrayBuffer>[]> {
    const { prf } = this;
    const { wasm, encoded, isOprf } = descriptionOf(prf);
    const hasInputs = !isOprf || this.index === 1;
    const { inputs, correlations, signal } = named('evaluate()', options, [
      ...(hasInputs ? (['inputs'] as const) : []),
      ...(prf.size ? (['correlations'] as const) : []),
      'signal',
    ]);
    this.#checkOpen();
    const spent = prf.size ? unspentBytes(correlations, this) : new Uint8Array();
    const joined = hasInputs ? joinInputs(prf, inputs) : new Uint8Array();
    try {
      const count = correlations?.count ?? joined.length / prf.inputLength;
      if (hasInputs && joined.length !== count * prf.inputLength)
        throw new PqveilError('invalid-argument', `These correlations are for exactly ${count} input(s).`);
      wasm.call((exports) => exports.check_inputs(encoded, joined));
      const outputs = await this.#call(signal, (exports, handle, state, number, seed) => {
        try {
          return exports.start_evaluation(handle, this.#slot.id, state, number, count, joined, spent, seed);
        } finally {
          correlations?.dispose();
          if (correlations) this.#connection.correlations.delete(correlations);
        }
      });
      return splitOutputs(prf, outputs);
    } finally {
      joined.fill(0);
    }
  }

  #checkOpen(): void {
    this.checkNotDisposed();
    this.#connection.checkOpen();
  }

  async #call(signal: AbortSignal | undefined, start: Start): Promise<Uint8Array> {
    const connection = this.#connection;
    if (this.#isBusy) throw new PqveilError('busy', 'This session is in another call. Await that first.');
    checkNotAborted(optionalSignal(signal));
    this.#isBusy = true;
    try {
      return await runMachine(
        descriptionOf(this.prf).wasm,
        (exports, handle) =>
          withHedgedRandomness((seed) => start(exports, handle, this.#state.bytes, this.#calls++, seed)),
        { link: connection, timeoutMs: connection.timeoutMs, signal },
      );
    } catch (error) {
      // The parties are out of step, and a failed check may have leaked part of the state.
      this.#slot.empty();
      this.#state.wipe(() => connection.close(error));
      throw error;
    } finally {
      this.#isBusy = false;
    }
  }
}
