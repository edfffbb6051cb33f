/** What credentials and balances share, pending or not. */
import type { Holding } from '../../wasm/credential.js';
import { checkInternal, encoding, type INTERNAL, named } from '../shared/checks/arguments.ts';
import { SecretBytes, SecretHolder } from '../shared/keys/secret.ts';
import type { Reply } from '../shared/modules/reply.ts';
import { attributeError } from './checks.ts';
import { coreOf, type KeyCore } from './key-core.ts';
import type { CredentialGlue } from './module.ts';
import { type CheckedPolicy, checkPolicy } from './policy.ts';
import type { Attributes, Schema } from './types.ts';
import { decodeValues } from './values.ts';

type Invoke<T, G> = (exports: G, key: Uint8Array, state: Uint8Array) => Reply<T>;

/** One stage of a credential or a balance. It never changes: each step gives a new one. */
export class HolderState {
  readonly core: KeyCore;
  /** The request or the spend, while it is pending. */
  readonly message: Uint8Array;
  readonly stored: SecretBytes;
  readonly values: SecretBytes;
  /** Four bytes, since a number could be neither wiped nor kept out of a browser's console. */
  readonly #amount: SecretBytes;

  constructor(core: KeyCore, { state, message, values, amount }: Holding) {
    this.core = core;
    this.message = message;
    this.stored = new SecretBytes(state);
    this.values = new SecretBytes(values);
    this.#amount = new SecretBytes(new Uint8Array(Uint32Array.of(amount).buffer));
  }

  static fromBytes(form: string, bytes: Uint8Array, options: { publicKey: unknown }): HolderState {
    const { publicKey } = named(`${form}.fromBytes()`, options, ['publicKey']);
    const core = coreOf(publicKey, form.endsWith('Balance'));
    const stored = encoding(`The ${form}`, bytes);
    const isPending = form.startsWith('Pending');
    return new HolderState(
      core,
      core.call((exports, key) => exports.read_state(key, isPending, stored)),
    );
  }

  get amount(): number {
    return new Uint32Array(this.#amount.bytes.buffer)[0] as number;
  }

  call<T, G = CredentialGlue>(invoke: Invoke<T, G>): T {
    return this.core.call((exports: G, key) => invoke(exports, key, this.stored.bytes));
  }

  next<G = CredentialGlue>(invoke: Invoke<Holding, G>): HolderState {
    return new HolderState(this.core, this.call(invoke));
  }

  finalize(response: Uint8Array): HolderState {
    const bytes = encoding('response', response);
    return this.next((exports, key, state) => exports.finalize(key, state, bytes));
  }

  /** The name of the first attribute that does not meet a policy. */
  unmet(policy: CheckedPolicy): string | undefined {
    const index = this.call((exports, key, state) => exports.first_unmet(key, state, policy.bytes));
    return index === undefined ? undefined : this.core.attributes[index]?.name;
  }

  /** Checks a policy, and that the attributes meet it. */
  meeting(given: unknown): CheckedPolicy {
    const policy = checkPolicy(this.core, given);
    const name = this.unmet(policy);
    if (name === undefined) return policy;
    throw attributeError(
      'unsatisfied',
      name,
      'does not meet the policy, so there is no proof. Nothing was revealed.',
    );
  }

  wipe(): void {
    for (const secret of [this.stored, this.values, this.#amount]) secret.wipe();
  }
}

/** Owns a state, and wipes it when it is disposed of. */
export abstract class Held<S extends Schema> extends SecretHolder {
  readonly #state: HolderState;

  protected constructor(guard: typeof INTERNAL, name: string, maker: string, state: HolderState) {
    checkInternal(guard, `${maker} or ${name}.fromBytes()`);
    super(name, () => state.wipe());
    this.#state = state;
  }

  /** @internal */
  protected get state(): HolderState {
    this.checkNotDisposed();
    return this.#state;
  }

  /** A copy of its attributes. */
  get attributes(): Attributes<S> {
    const { core, values } = this.state;
    return decodeValues(core.attributes, values.bytes) as Attributes<S>;
  }

  /** Its encoding: yours to wipe. A backup of it stays as secret as the original, however old it is. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return this.state.stored.bytes.slice();
  }
}
