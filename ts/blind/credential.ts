import {
  type BytesOrString,
  checkInternal,
  encoding,
  INTERNAL,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { SecretHolder } from '../shared/keys/secret.ts';
import { HolderState } from './holder-state.ts';
import type { IssuerPublicKey } from './issuer-public-key.ts';

/** An issued credential. Its showings are linked to each other, and only under a tracing key to its issuance. */
export class Credential extends SecretHolder {
  readonly #state: HolderState;

  /** Private: use `pending.finalize()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, state: HolderState) {
    checkInternal(guard, 'pending.finalize() or Credential.fromBytes()');
    super('Credential', state.retain('Credential'));
    this.#state = state;
  }

  /** Reads what `toBytes()` gave, under the key that issued it. */
  static async fromBytes(bytes: Uint8Array, options: { publicKey: IssuerPublicKey }): Promise<Credential> {
    return new Credential(INTERNAL, await HolderState.fromBytes('Credential', bytes, options));
  }

  /** A copy of what it is on. */
  get message(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#state.message();
  }

  /** A copy of its metadata, which is empty if it has none. */
  get metadata(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#state.metadata();
  }

  /** Whether it is tied to a context already. Only a credential of a tracing key ever is. */
  get isShown(): boolean {
    this.checkNotDisposed();
    return this.#state.isShown();
  }

  /**
   * Makes the proof ahead of time, for `show({ prepared })`. The bytes can be stored, and are useless without this
   * credential. It gives `undefined` where the proof depends on the context: for a traceable or a conservative token.
   * Call it while idle, and never where it delays a message to the issuer, since its duration depends on the token.
   */
  prepare(): Uint8Array<ArrayBuffer> | undefined {
    this.checkNotDisposed();
    return this.#state.prepare();
  }

  /**
   * Makes a token for `context`. In a one-more scheme the same context again gives the same token. Under a tracing
   * key any other throws, because two showings name the holder: store `toBytes()` again before the token leaves.
   * With what `prepare()` gave as `prepared`, it gives the same token sooner. Any other bytes throw.
   */
  show(
    options: { context?: BytesOrString | undefined; prepared?: Uint8Array | undefined } = {},
  ): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    const { context, prepared } = named('show()', options, ['context', 'prepared']);
    return this.#state.show(
      optionalInput('context', context),
      prepared === undefined ? undefined : encoding('prepared', prepared),
    );
  }

  /** Secret, and safe to copy unless the key traces: it then records a showing, so never go back to an older copy. */
  toBytes(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#state.toBytes('Credential');
  }
}
