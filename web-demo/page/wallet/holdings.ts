// What the rows of `wallet.balance()` mean to a visitor.
import type { Balance } from 'pqveil/wallet';
import { ISSUERS, NOUNS, type Noun } from '../../shared/wallet.ts';
import { counted } from '../format.ts';
import { retiredKeys } from './pins.ts';

type Count = (row: Balance) => number;

/** What the page calls an issuer's credentials. A restored backup can bring other issuers. */
export function nounOf(issuer: string): string {
  return NOUNS.find((noun) => ISSUERS[noun] === issuer) ?? 'credential';
}

/** Whether a site here takes a row's credentials. */
export function isUsable({
  issuer,
  keyId,
  isPinned,
  expiresAt = Infinity,
  kind,
  originNames,
}: Balance): boolean {
  const isForHere = kind === 'blind' || `${originNames}` === location.host;
  const isInForce = expiresAt > Date.now() && !retiredKeys.read()?.includes(keyId);
  return nounOf(issuer) !== 'credential' && isForHere && isPinned && isInForce;
}

export const everything: Count = ({ pending, ready, taken, expired }) => pending + ready + taken + expired;

/** One that was sent stays the visitor's until a site confirms it, since the wallet sends it again. */
export function held(
  balance: Balance[],
  noun: Noun,
  count: Count = ({ ready, taken }) => ready + taken,
): number {
  const rows = balance.filter((row) => row.issuer === ISSUERS[noun] && isUsable(row));
  return rows.reduce((sum, row) => sum + count(row), 0);
}

/** Such as "3 tokens and 1 voucher", or nothing if there are none. */
export function inWords(rows: Balance[], count: Count): string {
  const parts = [...NOUNS, 'credential'].flatMap((noun) => {
    const total = rows.reduce((sum, row) => sum + (nounOf(row.issuer) === noun ? count(row) : 0), 0);
    return total > 0 ? [counted(total, noun)] : [];
  });
  return listed(parts);
}

export const listed = (parts: string[]) => new Intl.ListFormat('en-GB').format(parts);

export function holdingText(balance: Balance[], noun: Noun): string {
  const taken = held(balance, noun, (row) => row.taken);
  const doubt = taken === 0 ? '' : ` This site may have seen ${taken} already.`;
  return `You have ${counted(held(balance, noun), noun)}.${doubt}`;
}
