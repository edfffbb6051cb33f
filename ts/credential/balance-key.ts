import { encoding, INTERNAL, named } from '../shared/checks/arguments.ts';
import { SecretKey } from '../shared/keys/keys.ts';
import { BalancePublicKey, type BalanceTerms, withTerms } from './balance-public-key.ts';
import { type FullGlue, type FullInstance, fullLoader } from './full-module.ts';
import { readKeyBytes, readKeyText } from './public-key.ts';
import { type Cashier, type RedeemOptions, type Redemption, redeem } from './redeem.ts';
import type { EncodedSchema } from './schema.ts';
import { generateKey, publicKeyOf } from './secret-key.ts';
import type { KeyOptions, Schema } from './types.ts';

const make = <S extends Schema>(wasm: FullInstance, bytes: Uint8Array, expected?: EncodedSchema) =>
  new BalanceKey<S>(INTERNAL, wasm, bytes, expected);

/** The secret key of an issuer of balances, who also takes the spends. */
export class BalanceKey<S extends Schema = Schema> extends SecretKey<FullGlue> {
  /** What holders need. */
  readonly publicKey: BalancePublicKey<S>;
  /** The scheme of everything that is issued under it. */
  readonly scheme: 'balance-fast';

  /** Private: use `generate()`, `fromBytes()` or `fromText()`. */
  constructor(guard: typeof INTERNAL, wasm: FullInstance, bytes: Uint8Array, expected?: EncodedSchema) {
    const publicKey = publicKeyOf(
      guard,
      wasm,
      bytes,
      (key) => new BalancePublicKey<S>(guard, wasm, key, expected),
    );
    super('BalanceKey', wasm, bytes);
    this.publicKey = publicKey;
    this.scheme = publicKey.scheme;
  }

  /** Makes a key. `name` is the issuer's host name. A `schema` has room for 88 bits, and is empty by default. */
  static async generate<const S extends Schema = Record<never, never>>(options: {
    name: string;
    schema?: S | undefined;
  }): Promise<BalanceKey<S>> {
    const { name, schema = {} } = named('BalanceKey.generate()', options, ['name', 'schema']);
    return generateKey('balance-fast', name, schema, make<S>);
  }

  /** Reads what `toBytes()` gave. */
  static fromBytes<const S extends Schema = Schema>(
    bytes: Uint8Array,
    options: KeyOptions<S> = {},
  ): Promise<BalanceKey<S>> {
    return readKeyBytes(fullLoader, bytes, options, make<S>);
  }

  /** Reads what `toText()` gave, forgiving spaces, line breaks and quotes. */
  static fromText<const S extends Schema = Schema>(
    text: string,
    options: KeyOptions<S> = {},
  ): Promise<BalanceKey<S>> {
    return readKeyText(fullLoader, 'secret', text, options, make<S>);
  }

  /**
   * Answers a request that proves these terms, and throws `invalid-request` at any other. The same request always gets the
   * same response, and each other one that is answered is new credit.
   */
  issue(request: Uint8Array, options: BalanceTerms<S>): Uint8Array<ArrayBuffer> {
    const bytes = encoding('request', request);
    return withTerms('issue()', this.publicKey, options, (...terms) =>
      this.call((exports, key) => exports.issue_balance(key, bytes, ...terms)),
    );
  }

  /**
   * Verifies a spend, records it, and only then gives its change. An invalid one throws `invalid-token`. The holder
   * chooses the amount, so compare it with your price.
   */
  async redeem<const Name extends keyof S & string = never>(
    options: RedeemOptions<S, Name>,
  ): Promise<Redemption<S, Name>> {
    this.checkNotDisposed();
    const cashier: Cashier = {
      voucher: (spend) => this.call((exports, key) => exports.voucher_for_verified(key, spend)),
      answer: (serial, voucher) => this.call((exports, key) => exports.answer_voucher(key, serial, voucher)),
    };
    return redeem(this.publicKey as BalancePublicKey, cashier, options as RedeemOptions) as Promise<
      Redemption<S, Name>
    >;
  }
}
