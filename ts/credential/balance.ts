import {
  atMost,
  type BytesOrString,
  encoding,
  INTERNAL,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import type { BalancePublicKey } from './balance-public-key.ts';
import { MAX_AMOUNT } from './checks.ts';
import type { FullGlue } from './full-module.ts';
import { Held, HolderState } from './holder-state.ts';
import { checkPolicy } from './policy.ts';
import type { Schema, SpendPolicy } from './types.ts';

/** A new balance, or the change from a spend, that is waiting for its issuer's response. */
export class PendingBalance<S extends Schema = Schema> extends Held<S> {
  /** Private: use `publicKey.request()`, `balance.spend()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, state: HolderState) {
    super(guard, 'PendingBalance', 'publicKey.request(), balance.spend()', state);
  }

  /** Reads what `toBytes()` gave, under the key that it was made with. */
  static async fromBytes<S extends Schema>(
    bytes: Uint8Array,
    options: { publicKey: BalancePublicKey<S> },
  ): Promise<PendingBalance<S>> {
    return new PendingBalance(INTERNAL, HolderState.fromBytes('PendingBalance', bytes, options));
  }

  /** The request or the spend to send to the issuer. Store `toBytes()` first, and send the same bytes on a retry. */
  get request(): Uint8Array<ArrayBuffer> {
    return this.state.message.slice();
  }

  /** What the balance will hold. After a spend, that is the change. */
  get amount(): number {
    return this.state.amount;
  }

  /** Checks the issuer's response. After a wrong one, the right one still works. Dispose of this object afterwards. */
  finalize(response: Uint8Array): Balance<S> {
    return new Balance(INTERNAL, this.state.finalize(response));
  }
}

/** Credit that is spent in parts. Its issuer learns what each spend pays, but not what is left or whose it is. */
export class Balance<S extends Schema = Schema> extends Held<S> {
  /** Private: use `pending.finalize()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, state: HolderState) {
    super(guard, 'Balance', 'pending.finalize()', state);
  }

  /** Reads what `toBytes()` gave, under the key that issued it. */
  static async fromBytes<S extends Schema>(
    bytes: Uint8Array,
    options: { publicKey: BalancePublicKey<S> },
  ): Promise<Balance<S>> {
    return new Balance(INTERNAL, HolderState.fromBytes('Balance', bytes, options));
  }

  /** What it holds. */
  get amount(): number {
    return this.state.amount;
  }

  /** The name of the first attribute that does not meet `policy`, or `undefined` if all do. */
  unmet(policy: SpendPolicy<S>): (keyof S & string) | undefined {
    return this.state.unmet(checkPolicy(this.state.core, policy));
  }

  /**
   * Pays `amount`, or throws `unsatisfied`. The issuer takes only one spend of a balance, and the change replaces it. Keep
   * this balance until the change is finalized: it is still good if the spend is refused.
   */
  spend(options: {
    amount: number;
    policy?: SpendPolicy<S> | undefined;
    context?: BytesOrString | undefined;
  }): PendingBalance<S> {
    named('spend()', options, ['amount', 'policy', 'context']);
    const amount = atMost('amount', options.amount, MAX_AMOUNT);
    const context = optionalInput('context', options.context);
    const policy = this.state.meeting(options.policy).bytes;
    const change = this.state.next((exports: FullGlue, key, state) =>
      withHedgedRandomness((seed) => exports.spend(key, state, amount, policy, context, seed)),
    );
    return new PendingBalance(INTERNAL, change);
  }

  /**
   * Takes the change of a spend that another copy of this balance made, from the issuer's `already-spent` answer. The
   * issuer can link all the spends that one client catches up with.
   */
  catchUp(options: { amount: number; response: Uint8Array }): Balance<S> {
    named('catchUp()', options, ['amount', 'response']);
    const amount = atMost('amount', options.amount, MAX_AMOUNT);
    const response = encoding('response', options.response);
    const change = this.state.next((exports: FullGlue, key, state) =>
      exports.catch_up(key, state, amount, response),
    );
    return new Balance(INTERNAL, change);
  }
}
