import {
  atMost,
  type BytesOrString,
  candidate,
  INTERNAL,
  named,
  optionalInput,
} from '../shared/checks/arguments.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { PendingBalance } from './balance.ts';
import { MAX_AMOUNT } from './checks.ts';
import { type FullGlue, type FullInstance, fullLoader } from './full-module.ts';
import { HolderState } from './holder-state.ts';
import { coreOf } from './key-core.ts';
import { checkPolicy } from './policy.ts';
import { readKeyBytes, readKeyText, SchemaPublicKey } from './public-key.ts';
import type { EncodedSchema } from './schema.ts';
import type { AttributesIn, KeyOptions, Schema, SpendPolicy } from './types.ts';
import { withValues } from './values.ts';

/** What a holder and an issuer agree on for a new balance. */
export interface BalanceTerms<S extends Schema = Schema> {
  /** What it holds, from 1 to 2^32 - 1. */
  amount: number;
  /** Its attributes, if the key has any. They pass unchanged to all of its change. */
  attributes?: AttributesIn<S> | undefined;
  /** What the request is tied to, such as an order's number. */
  context?: BytesOrString | undefined;
}

/** A spend as it arrived, with what the issuer asked for. */
export interface SpendToVerify<S extends Schema = Schema, Name extends keyof S = keyof S & string> {
  /** The `request` of what `spend()` gave. */
  spend: Uint8Array;
  /** The issuer's own policy. Never take it from the holder. */
  policy?: SpendPolicy<S, Name> | undefined;
  /** What `spend()` was given. */
  context?: BytesOrString | undefined;
}

const make = <S extends Schema>(wasm: FullInstance, bytes: Uint8Array, expected?: EncodedSchema) =>
  new BalancePublicKey<S>(INTERNAL, wasm, bytes, expected);

/** The public key of an issuer of balances. */
export class BalancePublicKey<S extends Schema = Schema> extends SchemaPublicKey<FullGlue, 'balance-fast'> {
  /** Private: use `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: FullInstance, bytes: Uint8Array, expected?: EncodedSchema) {
    super(guard, wasm, bytes, true, expected);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes<const S extends Schema = Schema>(
    bytes: Uint8Array,
    options: KeyOptions<S> = {},
  ): Promise<BalancePublicKey<S>> {
    return readKeyBytes(fullLoader, bytes, options, make<S>);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText<const S extends Schema = Schema>(
    text: string,
    options: KeyOptions<S> = {},
  ): Promise<BalancePublicKey<S>> {
    return readKeyText(fullLoader, 'public', text, options, make<S>);
  }

  /** Starts a balance. Each has a fresh secret of its own, so store the result before its request is sent. */
  request(options: BalanceTerms<S>): PendingBalance<S> {
    const core = coreOf(this);
    const holding = withTerms('request()', this, options, (...terms) =>
      this.call((exports, key) =>
        withHedgedRandomness((seed) => exports.request_balance(key, ...terms, seed)),
      ),
    );
    return new PendingBalance(INTERNAL, new HolderState(core, holding));
  }

  /** Whether a spend is well made. That is no payment, since it may be a copy: only `balanceKey.redeem()` takes one. */
  verifySpend(options: SpendToVerify<S>): boolean {
    named('verifySpend()', options, ['spend', 'policy', 'context']);
    const policy = checkPolicy(coreOf(this), options.policy).bytes;
    const [spend, context] = [candidate('spend', options.spend), optionalInput('context', options.context)];
    return this.call((exports, key) => exports.verify_spend(key, policy, spend, context));
  }
}

/** Runs `use` on the checked `terms` of `call`. */
export function withTerms<S extends Schema, T>(
  call: string,
  publicKey: BalancePublicKey<S>,
  terms: BalanceTerms<S>,
  use: (amount: number, values: Uint8Array, context: Uint8Array) => T,
): T {
  named(call, terms, ['amount', 'attributes', 'context']);
  const amount = atMost('amount', terms.amount, MAX_AMOUNT);
  const context = optionalInput('context', terms.context);
  return withValues(coreOf(publicKey).attributes, terms.attributes, (values) => use(amount, values, context));
}
