import type { Balance, CredentialKind } from 'pqveil/wallet';

export const NOUNS: Record<CredentialKind, string> = { 'privacy-pass': 'token', blind: 'ticket' };

/** How many credentials of one kind, under pinned keys, have a status. */
export function held(balance: Balance[], kind: CredentialKind, status: 'ready' | 'pending'): number {
  return balance.reduce((sum, row) => sum + (row.kind === kind && row.isPinned ? row[status] : 0), 0);
}
