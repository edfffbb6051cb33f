import { type BytesOrString, count, INTERNAL, named, optionalInput } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { withHedgedRandomness } from '../shared/keys/hedge.ts';
import { Held, HolderState } from './holder-state.ts';
import type { IssuerPublicKey } from './issuer-public-key.ts';
import { checkPolicy } from './policy.ts';
import type { Disclosed, Policy, Schema } from './types.ts';
import { decodeValues } from './values.ts';

/** What a holder sends to a verifier. */
export interface Showing<S extends Schema = Schema, Name extends keyof S = keyof S & string> {
  /** The proof. */
  token: Uint8Array<ArrayBuffer>;
  /** The values of exactly the attributes that the policy discloses. */
  disclosed: Disclosed<S, Name>;
  /** The pseudonym or the rate tag, as 64 hexadecimal digits, if the policy asks for one. */
  tag: string | undefined;
}

/** A credential that is waiting for its issuer's response. */
export class PendingCredential<S extends Schema = Schema> extends Held<S> {
  /** Private: use `publicKey.request()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, state: HolderState) {
    super(guard, 'PendingCredential', 'publicKey.request()', state);
  }

  /** Reads what `toBytes()` gave, under the key that it was requested with. */
  static async fromBytes<S extends Schema>(
    bytes: Uint8Array,
    options: { publicKey: IssuerPublicKey<S> },
  ): Promise<PendingCredential<S>> {
    return new PendingCredential(INTERNAL, HolderState.fromBytes('PendingCredential', bytes, options));
  }

  /** What to send to the issuer. It reveals nothing of the holder's secret. */
  get request(): Uint8Array<ArrayBuffer> {
    return this.state.message.slice();
  }

  /** How the issuer knows this holder's secret again, as 64 hexadecimal digits. No verifier sees it. */
  get holderId(): string {
    const { core, message } = this.state;
    return core.call((exports, key) => exports.holder_id(key, message));
  }

  /** Checks the issuer's response. After a wrong one, the right one still works. Dispose of this object afterwards. */
  finalize(response: Uint8Array): Credential<S> {
    return new Credential(INTERNAL, this.state.finalize(response));
  }
}

/** An issued credential. It can be shown any number of times, and only what a policy reveals links two showings. */
export class Credential<S extends Schema = Schema> extends Held<S> {
  /** Private: use `pending.finalize()` or `fromBytes()`. */
  constructor(guard: typeof INTERNAL, state: HolderState) {
    super(guard, 'Credential', 'pending.finalize()', state);
  }

  /** Reads what `toBytes()` gave, under the key that issued it. */
  static async fromBytes<S extends Schema>(
    bytes: Uint8Array,
    options: { publicKey: IssuerPublicKey<S> },
  ): Promise<Credential<S>> {
    return new Credential(INTERNAL, HolderState.fromBytes('Credential', bytes, options));
  }

  /** The name of the first attribute that does not meet `policy`, or `undefined` if it can be shown. */
  unmet(policy: Policy<S>): (keyof S & string) | undefined {
    return this.state.unmet(checkPolicy(this.state.core, policy));
  }

  /**
   * Proves `policy` for `context`, or throws `unsatisfied`. A rate limit needs a `counter` from 0 to `limit - 1`. One that
   * is used twice in an epoch gives the same tag, which links the two showings: store the next before the token leaves.
   */
  show<const Name extends keyof S & string = never>(options: {
    policy: Policy<S, Name>;
    context?: BytesOrString | undefined;
    counter?: number | undefined;
  }): Showing<S, Name> {
    named('show()', options, ['policy', 'context', 'counter']);
    const context = optionalInput('context', options.context);
    const policy = this.state.meeting(options.policy);
    const counter = checkCounter(options.counter, policy.plain.rateLimit?.limit);
    const { token, disclosed, tag } = this.state.call((exports, key, state) =>
      withHedgedRandomness((seed) => exports.show(key, state, policy.bytes, counter, context, seed)),
    );
    return {
      token,
      disclosed: decodeValues(policy.disclosed, disclosed) as Disclosed<S, Name>,
      tag: tag || undefined,
    };
  }
}

function checkCounter(counter: number | undefined, limit: number | undefined): number {
  if ((counter === undefined) !== (limit === undefined)) {
    const message =
      'show() takes a counter exactly when the policy has a rateLimit. Count from 0 in each epoch.';
    throw new PqveilError('invalid-argument', message);
  }
  if (limit === undefined) return 0;
  if (count('counter', counter, 0) < limit) return counter as number;
  throw new PqveilError(
    'unsatisfied',
    `The counter must be below the limit of ${limit}. Wait for the next epoch.`,
  );
}
