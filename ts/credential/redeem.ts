/** Takes a spend exactly once. Its change is signed only after its record is stored. */
import { candidate, invalid, isBytes, named, optionalInput } from '../shared/checks/arguments.ts';
import { PqveilError } from '../shared/checks/error.ts';
import { concat, equal, fromHex, toHex } from '../shared/modules/bytes.ts';
import { joinList } from '../shared/modules/list.ts';
import type { BalancePublicKey, SpendToVerify } from './balance-public-key.ts';
import { instant } from './checks.ts';
import type { FullGlue } from './full-module.ts';
import { coreOf } from './key-core.ts';
import { checkPolicy } from './policy.ts';
import type { RecordEntry, Records } from './records.ts';
import type { Disclosed, Schema } from './types.ts';
import { decodeValues } from './values.ts';
import type { CredentialVerifier } from './verifier.ts';

/** The options of `redeem()`. */
export interface RedeemOptions<S extends Schema = Schema, Name extends keyof S = keyof S & string>
  extends SpendToVerify<S, Name> {
  /** The store that every server with this key shares. */
  records: Pick<Records, 'record'>;
  /** When the key's records may be removed, after which none of its balances can be spent. The default is never. */
  expiresAt?: Date | undefined;
  /** Verifies off this thread, as a `VerifierPool` does. */
  verifier?: Pick<CredentialVerifier, 'verifySpend'> | undefined;
}

/** A spend that was taken, by this call or by an earlier one. */
export interface Payment<S extends Schema = Schema, Name extends keyof S = keyof S & string> {
  /** At most one call says `paid`. A `replay` has the same amount, policy and context, and pays nothing more. */
  outcome: 'paid' | 'replay';
  /** What was paid. */
  amount: number;
  /** The values of the attributes that the policy discloses. */
  disclosed: Disclosed<S, Name>;
  /** For the holder's `finalize()`. */
  response: Uint8Array<ArrayBuffer>;
  /** 64 hexadecimal digits that every retry shares. Deliver once for each, since a call that threw may have paid. */
  paymentId: string;
}

/** A spend of a balance that had paid for something else. It pays nothing. */
export interface AlreadySpent {
  /** Tells it from a payment. */
  outcome: 'already-spent';
  /** What the recorded spend paid, for the holder's `catchUp()`. */
  amount: number;
  /** The response to the recorded spend, for the holder's `catchUp()`. */
  response: Uint8Array<ArrayBuffer>;
}

/** What became of a valid spend. */
export type Redemption<S extends Schema = Schema, Name extends keyof S = keyof S & string> =
  Payment<S, Name> | AlreadySpent;

/** What only the secret key can do for a spend. */
export interface Cashier {
  /** The amount and the next target, under the key's code. It takes any spend, so give it only bytes that were verified. */
  voucher(verifiedSpend: Uint8Array): Uint8Array;
  /** Signs the change of a voucher. */
  answer(serial: Uint8Array, voucher: Uint8Array): Uint8Array<ArrayBuffer>;
}

async function digest(label: string, ...fields: Uint8Array[]): Promise<Uint8Array> {
  const joined = joinList([new TextEncoder().encode(`pqveil/1/balance/${label}`), ...fields]);
  return new Uint8Array(await crypto.subtle.digest('SHA-256', joined as Uint8Array<ArrayBuffer>));
}

async function store(records: RedeemOptions['records'], entry: RecordEntry): ReturnType<Records['record']> {
  let stored: Awaited<ReturnType<Records['record']>>;
  try {
    stored = await records.record({ ...entry, key: entry.key.slice(), value: entry.value.slice() });
  } catch (cause) {
    if (cause instanceof PqveilError) throw cause;
    const message = 'The store failed, and may have recorded the spend. Redeem the same spend again.';
    throw new PqveilError('unavailable', message, { cause });
  }
  const { isNew, value } = stored ?? {};
  const isWhole = isBytes(value) && value.length === entry.value.length;
  if (isWhole && (isNew === false || (isNew === true && equal(value, entry.value))))
    return { isNew, value: new Uint8Array(value) };
  throw new PqveilError('wrong-store', 'records.record() must give { isNew, value }, with the stored bytes.');
}

export async function redeem(
  publicKey: BalancePublicKey,
  cashier: Cashier,
  options: RedeemOptions,
): Promise<Redemption> {
  const known = ['spend', 'policy', 'context', 'records', 'expiresAt', 'verifier'] as const;
  const { records, verifier } = named('redeem()', options, known);
  if (typeof records?.record !== 'function')
    throw invalid('records', 'a store such as SqliteSpentTokens', records);
  if (verifier !== undefined && typeof verifier?.verifySpend !== 'function')
    throw invalid('verifier', 'a VerifierPool', verifier);
  const expiresAt = options.expiresAt === undefined ? undefined : instant('expiresAt', options.expiresAt);
  const core = coreOf(publicKey);
  const policy = checkPolicy(core, options.policy);
  // Copies, which neither the caller nor the verifier can change while this waits.
  const spend = new Uint8Array(candidate('spend', options.spend));
  const context = new Uint8Array(optionalInput('context', options.context));

  const claim = { spend: spend.slice(), policy: policy.plain, context: context.slice() };
  const isValid = verifier
    ? await verifier.verifySpend({ publicKey, ...claim })
    : publicKey.verifySpend(claim);
  if (isValid !== true) {
    const message =
      'The spend is invalid, and was not taken. Both sides need the same key, policy and context.';
    throw new PqveilError('invalid-token', message);
  }

  const {
    serial,
    amount,
    disclosed: values,
  } = core.call((exports: FullGlue, key) => exports.read_spend(key, spend));
  const disclosed = decodeValues(policy.disclosed, values);
  const voucher = cashier.voucher(spend);
  const key = await digest('serial', fromHex(publicKey.keyId), fromHex(serial));
  const value = concat([voucher, await digest('terms', policy.bytes, context)]);
  const stored = await store(records, { space: publicKey.keyId, key, value, expiresAt });
  const response = cashier.answer(fromHex(serial), stored.value.subarray(0, voucher.length));
  if (equal(stored.value, value))
    return { outcome: stored.isNew ? 'paid' : 'replay', amount, disclosed, response, paymentId: toHex(key) };
  return { outcome: 'already-spent', amount: new DataView(stored.value.buffer).getUint32(0, true), response };
}
