/** How a backup's cards and balances are merged into a wallet. Nothing is lost, and nothing goes back. */
import { missing } from '../missing.ts';
import type { Transaction } from '../transaction.ts';
import { withUsed } from './counters.ts';
import type { CardRecords } from './records.ts';

const STORES = ['cardPins', 'secrets', 'cards', 'counters', 'balances', 'drafts'] as const;

/** Attempts stay out, since a balance's copy catches up without them, and so does the history. */
export type CardContents = { [S in (typeof STORES)[number]]: CardRecords[S][] };

export async function readCardContents(tx: Transaction): Promise<CardContents> {
  const stores = await Promise.all(STORES.map(async (store) => [store, await tx.all(store)]));
  return Object.fromEntries(stores);
}

const byId = <T extends { id: string }>(records: T[]) =>
  new Map(records.map((record) => [record.id, record]));

/** Gives how many cards it added. */
async function mergeCards(tx: Transaction, theirs: CardContents, ours: CardContents): Promise<number> {
  const after = ours.secrets.reduce((last, { rank }) => Math.max(last, rank + 1), 0);
  const secrets = missing(theirs.secrets, ours.secrets, 'id').sort((a, b) => a.rank - b.rank);
  await tx.putAll(
    'secrets',
    secrets.map((secret, index) => ({ ...secret, rank: after + index })),
  );

  const counters = byId(ours.counters);
  await tx.putAll(
    'counters',
    theirs.counters.map((each) => withUsed(counters.get(each.id) ?? each, each.used)),
  );

  const cards = byId(ours.cards);
  await tx.putAll(
    'cards',
    theirs.cards.filter(({ id, issuedAt }) => issuedAt > (cards.get(id)?.issuedAt ?? -Infinity)),
  );
  return missing(theirs.cards, ours.cards, 'id').length;
}

/** Gives how many balances it added. */
async function mergeBalances(tx: Transaction, theirs: CardContents, ours: CardContents): Promise<number> {
  const balances = byId(ours.balances);
  const merged = theirs.balances.map((their) => {
    const our = balances.get(their.id) ?? their;
    const later = their.amount < our.amount ? their : our;
    const pending = their.amount === our.amount ? (our.pending ?? their.pending) : later.pending;
    return { ...later, pending, draftIds: [...new Set([...our.draftIds, ...their.draftIds])] };
  });
  await tx.putAll('balances', merged);

  const ended = new Set([...ours.balances, ...merged].flatMap(({ draftIds }) => draftIds));
  await tx.putAll(
    'drafts',
    theirs.drafts.filter(({ id }) => !ended.has(id)),
  );
  for (const { id } of ours.drafts) if (ended.has(id)) tx.delete('drafts', id);
  return missing(theirs.balances, ours.balances, 'id').filter(({ amount }) => amount > 0).length;
}

/** This wallet's pins win over the backup's. */
export async function mergeCardContents(tx: Transaction, theirs: CardContents) {
  const ours = await readCardContents(tx);
  const pinned = new Set(ours.cardPins.map(({ kind, issuer }) => `${kind}/${issuer}`));
  await tx.putAll(
    'cardPins',
    theirs.cardPins.filter(({ kind, issuer }) => !pinned.has(`${kind}/${issuer}`)),
  );
  return { cards: await mergeCards(tx, theirs, ours), balances: await mergeBalances(tx, theirs, ours) };
}
