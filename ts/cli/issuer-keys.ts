/** The types of key that issue something, and so can fill a key folder: tokens, credentials or balances. */
import * as blind from '../blind/index.ts';
import type { BalanceKey, BalancePublicKey, IssuerKey, IssuerPublicKey } from '../credential/index.ts';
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

/** `pqveil/credential` is twenty files, so only its own keys load it. */
export async function classesOf(
  type: IssuingType,
): Promise<{ Secret: KeyClass<IssuingKey>; Public: KeyClass<IssuingPublicKey> }> {
  if (type === 'issuer') return { Secret: blind.IssuerKey, Public: blind.IssuerPublicKey };
  const named = await import('../credential/index.ts');
  return type === 'balance'
    ? { Secret: named.BalanceKey, Public: named.BalancePublicKey }
    : { Secret: named.IssuerKey, Public: named.IssuerPublicKey };
}

export const isNamed = (publicKey: object | undefined): publicKey is NamedPublicKey =>
  publicKey !== undefined && 'schema' in publicKey;

export function typeOfKey(key: IssuingPublicKey): IssuingType {
  if (!isNamed(key)) return 'issuer';
  return key.scheme === 'balance-fast' ? 'balance' : 'credential';
}

/** Goes by the label, so that no module is loaded for another type's key. Any unknown text counts as `issuer`. */
export function typeOfText(text: string): IssuingType {
  const label = labelOf(text);
  if (label.includes(':balance-')) return 'balance';
  return label.endsWith('-credential') ? 'credential' : 'issuer';
}
