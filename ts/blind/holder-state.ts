import type { Holding } from '../../wasm/blind.js';
import { encoding, INTERNAL, invalid, MAX_INPUT_BYTES, named } from '../shared/checks/arguments.ts';
import { SecretBytes, withRandomness } from '../shared/keys/secret.ts';
import { dropDraft, findDraft, keepDraft } from './drafts.ts';
import { IssuerPublicKey } from './issuer-public-key.ts';
import type { BlindInstance } from './module.ts';

/** Which class a state is stored as. */
type Form = 'PendingCredential' | 'Credential';

/** Room for the longest message with the longest metadata. */
const MAX_STATE_BYTES = 3 * MAX_INPUT_BYTES;

/**
 * One credential's secrets and records. A pending credential and the credentials that it gives share one, so
 * that finalizing again cannot forget a showing.
 */
export class HolderState {
  readonly #wasm: BlindInstance;
  readonly #key: Uint8Array;
  readonly #state: SecretBytes;
  readonly #request: SecretBytes;
  readonly #message: SecretBytes;
  readonly #metadata: Uint8Array;
  readonly #draftName: Uint8Array;
  /** Whether a stored copy outlives this one, and may yet use the draft. */
  #isStored: boolean;
  #isShown: boolean;
  #credentials = 0;
  isWiped = false;

  constructor(wasm: BlindInstance, key: Uint8Array, holding: Holding) {
    this.#wasm = wasm;
    this.#key = key;
    this.#state = new SecretBytes(holding.state);
    this.#request = new SecretBytes(holding.request);
    this.#message = new SecretBytes(holding.message);
    this.#isShown = holding.isShown;
    this.#metadata = holding.metadata;
    this.#draftName = holding.draftName;
    // Only a new request brings a draft.
    this.#isStored = holding.draft.length === 0;
    keepDraft(holding.draftName, holding.draft);
  }

  static async fromBytes(
    form: Form,
    bytes: Uint8Array,
    options: { publicKey: IssuerPublicKey },
  ): Promise<HolderState> {
    const { publicKey } = named(`${form}.fromBytes()`, options, ['publicKey']);
    if (!(publicKey instanceof IssuerPublicKey)) throw invalid('publicKey', 'an IssuerPublicKey', publicKey);
    const key = publicKey.toBytes();
    const wasm = IssuerPublicKey.moduleOf(INTERNAL, publicKey);
    const stored = encoding(`The ${form}`, bytes, MAX_STATE_BYTES);
    return new HolderState(
      wasm,
      key,
      wasm.call((exports) => exports.read_state(key, form === 'Credential', stored)),
    );
  }

  /**
   * Counts an owner, and returns how it lets go. The state is wiped as soon as an owner leaves it with no
   * credential, since a finalized pending credential is usually dropped, not disposed of.
   */
  retain(form: Form): () => void {
    const weight = form === 'Credential' ? 1 : 0;
    this.#credentials += weight;
    return () => {
      this.#credentials -= weight;
      if (this.#credentials > 0) return;
      this.isWiped = true;
      for (const secret of [this.#state, this.#request, this.#message]) secret.wipe();
      if (!this.#isStored) dropDraft(this.#draftName);
    };
  }

  request(): Uint8Array<ArrayBuffer> {
    return this.#request.bytes.slice();
  }

  message(): Uint8Array<ArrayBuffer> {
    return this.#message.bytes.slice();
  }

  metadata(): Uint8Array<ArrayBuffer> {
    return this.#metadata.slice();
  }

  isShown(): boolean {
    return this.#isShown;
  }

  finalize(response: Uint8Array): void {
    this.#state.replace(
      this.#wasm.call((exports) => exports.finalize(this.#key, this.#state.bytes, response)),
    );
  }

  prepare(): Uint8Array<ArrayBuffer> | undefined {
    const draft = findDraft(this.#draftName);
    const prepared = this.#wasm.call((exports) => exports.prepare(this.#key, this.#state.bytes, draft));
    if (prepared) dropDraft(this.#draftName);
    return prepared;
  }

  show(context: Uint8Array, prepared: Uint8Array | undefined): Uint8Array<ArrayBuffer> {
    const earlier = prepared ?? findDraft(this.#draftName);
    const { state, token, isShown } = this.#wasm.call((exports) =>
      withRandomness((seed) =>
        exports.show(this.#key, this.#state.bytes, context, seed, !!prepared, earlier),
      ),
    );
    dropDraft(this.#draftName);
    this.#state.replace(state);
    this.#isShown = isShown;
    return token;
  }

  toBytes(form: Form): Uint8Array<ArrayBuffer> {
    this.#isStored = true;
    const isCredential = form === 'Credential';
    return this.#wasm.call((exports) => exports.write_state(this.#key, isCredential, this.#state.bytes));
  }
}
