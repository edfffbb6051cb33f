import { checkInternal, encoding, INTERNAL } from '../shared/checks/arguments.ts';
import { SecretHolder } from '../shared/keys/secret.ts';
import { Credential } from './credential.ts';
import { HolderState } from './holder-state.ts';
import type { IssuerPublicKey } from './issuer-public-key.ts';

/** A credential that is waiting for its issuer's response. */
export class PendingCredential extends SecretHolder {
  readonly #state: HolderState;

  /** Private: use `publicKey.request()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, state: HolderState) {
    checkInternal(guard, 'publicKey.request() or PendingCredential.fromBytes()');
    super('PendingCredential', state.retain('PendingCredential'));
    this.#state = state;
  }

  /** Reads what `toBytes()` gave, under the key that it was requested with. */
  static async fromBytes(
    bytes: Uint8Array,
    options: { publicKey: IssuerPublicKey },
  ): Promise<PendingCredential> {
    return new PendingCredential(INTERNAL, await HolderState.fromBytes('PendingCredential', bytes, options));
  }

  protected override checkNotDisposed(): void {
    if (this.#state.isWiped) this.dispose();
    super.checkNotDisposed();
  }

  /** What to send to the issuer. It reveals nothing of the message. */
  get request(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#state.request();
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

  /**
   * Checks the issuer's response. After a wrong one, the right one still works. Once one has been taken, the
   * same again gives the same credential, and any other throws.
   */
  finalize(response: Uint8Array): Credential {
    this.checkNotDisposed();
    this.#state.finalize(encoding('response', response));
    return new Credential(INTERNAL, this.#state);
  }

  /**
   * Secret, and never to be copied or backed up: an issuer that answers two copies differently can name their holder.
   * Store it before sending the request, and replace it with the credential, durably, before the first `show()`.
   */
  toBytes(): Uint8Array<ArrayBuffer> {
    this.checkNotDisposed();
    return this.#state.toBytes('PendingCredential');
  }
}
