/** The history of cards and balances. It is apart from `wallet.history()`, whose entries have other fields. */
import type { Challenge, Outcome } from '../../credential/http/client-site.ts';
import { log } from '../history.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import type { Holding, PinKind } from './records.ts';
import type { CardEntry, Disclosure } from './types.ts';

export async function history({ db }: Services, wanted: PinKind): Promise<CardEntry[]> {
  const entries = await db.read((tx) => tx.all('cardHistory'));
  return entries.flatMap(({ kind, ...entry }) => (kind === wanted ? [entry] : [])).reverse();
}

export function logIssued(
  tx: Transaction,
  kind: PinKind,
  held: Holding & { amount?: number },
): Promise<number> {
  const { issuer, keyId, amount } = held;
  return log(tx, 'cardHistory', { kind, type: 'issued', at: Date.now(), issuer, keyId, amount });
}

export function logShown(
  tx: Transaction,
  { kind, issuer, origin, price }: Challenge,
  { key, learns }: { key: { keyId: string }; learns: Disclosure[] },
  { proof, milliseconds }: { proof: Uint8Array; milliseconds: number },
): Promise<number> {
  return log(tx, 'cardHistory', {
    ...(kind === 'spend' ? { kind: 'balance', amount: price } : { kind: 'card' }),
    type: 'shown',
    at: Date.now(),
    issuer,
    keyId: key.keyId,
    origin,
    learned: learns,
    proofBytes: proof.length,
    milliseconds,
    outcome: 'unconfirmed',
  });
}

export async function logAnswer(tx: Transaction, key: number, { outcome }: Outcome): Promise<void> {
  const entry = await tx.get('cardHistory', key);
  if (entry?.type !== 'shown') return;
  tx.put('cardHistory', { ...entry, outcome: outcome === 'refused' ? 'refused' : 'accepted' }, key);
}
