/**
 * Experimental. Credentials with attributes, which are shown many times without being linked, and private balances.
 * @module
 */

export type { BytesOrString } from '../shared/checks/arguments.ts';
export { PqveilError, type PqveilErrorCode } from '../shared/checks/error.ts';
export type { InitOptions, WasmSource } from '../shared/modules/loader.ts';
export { ageAtLeast, type DayOptions, today } from './age.ts';
export { Balance, PendingBalance } from './balance.ts';
export { BalanceKey } from './balance-key.ts';
export { BalancePublicKey, type BalanceTerms, type SpendToVerify } from './balance-public-key.ts';
export { Credential, PendingCredential, type Showing } from './credential.ts';
export { describePolicy, type PolicyFact } from './describe.ts';
export { HolderSecret } from './holder-secret.ts';
export { IssuerKey } from './issuer-key.ts';
export { IssuerPublicKey, type ShowingToVerify } from './issuer-public-key.ts';
export { init } from './module.ts';
export type { RecordAddress, RecordEntry, Records } from './records.ts';
export type { AlreadySpent, Payment, RedeemOptions, Redemption } from './redeem.ts';
export type {
  Attributes,
  AttributesIn,
  AttributeType,
  AttributeValue,
  Below,
  Bound,
  Condition,
  CredentialScheme,
  Disclosed,
  KeyOptions,
  Policy,
  Schema,
  SpendPolicy,
  ValueIn,
  ValueOut,
} from './types.ts';
export type { CredentialVerifier } from './verifier.ts';
