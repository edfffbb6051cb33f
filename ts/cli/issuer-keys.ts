/** The types of key that issue something, and so can fill a key folder: tokens, credentials or balances. */
import * as blind from '../blind/index.ts';
import { BalanceKey, BalancePublicKey, IssuerKey, IssuerPublicKey } from '../credential/index.ts';
import type { KeyPeriod } from '../privacy-pass/index.ts';
import { type KeyClass, labelOf } from './key-text.ts';

/** These have an issuer's name and a schema. */
export type NamedKey = IssuerKey | BalanceKey;
export type NamedPublicKey = IssuerPublicKey | BalancePublicKey;
export type IssuingKey = blind.IssuerKey | NamedKey;
export type IssuingPublicKey = blind.IssuerPublicKey | NamedPublicKey;

/** An entry of a schedule. */
export interface Scheduled<PublicKey = IssuingPublicKey> extends KeyPeriod {
  publicKey: PublicKey;
}

export const ISSUING_TYPES = ['issuer', 'credential', 'balance'] as const;
export type IssuingType = (typeof ISSUING_TYPES)[number];

export const CLASSES: Record<
  IssuingType,
  { Secret: KeyClass<IssuingKey>; Public: KeyClass<IssuingPublicKey> }
> = {
  issuer: { Secret: blind.IssuerKey, Public: blind.IssuerPublicKey },
  credential: { Secret: IssuerKey, Public: IssuerPublicKey },
  balance: { Secret: BalanceKey, Public: BalancePublicKey },
};

export const isNamed = (key: unknown): key is NamedPublicKey =>
  key instanceof IssuerPublicKey || key instanceof BalancePublicKey;

export function typeOfKey(key: IssuingPublicKey): IssuingType {
  if (key instanceof BalancePublicKey) return 'balance';
  return key instanceof IssuerPublicKey ? 'credential' : 'issuer';
}

/** Goes by the label, so that no module is loaded for another type's key. Any unknown text counts as `issuer`. */
export function typeOfText(text: string): IssuingType {
  const label = labelOf(text);
  if (label.includes(':balance-')) return 'balance';
  return label.endsWith('-credential') ? 'credential' : 'issuer';
}
