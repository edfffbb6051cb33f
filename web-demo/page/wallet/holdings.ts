import type { Balance } from 'pqveil/wallet';
import { ISSUERS } from '../../shared/wallet.js';

type Noun = keyof typeof ISSUERS;

/** What the page calls an issuer's credentials. A restored backup can bring other issuers. */
export function nounOf(issuer: string): string {
  return Object.entries(ISSUERS).find(([, name]) => name === issuer)?.[0] ?? 'credential';
}

/** How many credentials of one kind, under pinned keys, have a status. */
export function held(balance: Balance[], noun: Noun, status: 'ready' | 'pending' | 'expired'): number {
  return balance.reduce(
    (sum, row) => sum + (row.issuer === ISSUERS[noun] && row.isPinned ? row[status] : 0),
    0,
  );
}
