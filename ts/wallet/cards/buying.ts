/** Buying and listing balances. */
import { named, string } from '../../shared/checks/arguments.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import { unlessAborted } from '../../shared/checks/signal.ts';
import { issuerName, MAX_ORDER_LENGTH } from '../arguments.ts';
import type { Services } from '../services.ts';
import type { Transaction } from '../transaction.ts';
import { logIssued } from './history.ts';
import { checkLogin, LOGIN_OPTIONS, trustedIssuer } from './login.ts';
import { heldInfo, pinned, pinnedKeyIds } from './pins.ts';
import type { BalanceRecord, DraftRecord } from './records.ts';
import type { CreditBalance, LoginOptions } from './types.ts';

/** A purchase needs a second draft only if the seller changes its key or its terms meanwhile. */
const MAX_NEW_DRAFTS = 4;

interface Order {
  issuer: string;
  order: string;
}

export function describeBalance(record: BalanceRecord, isPinned = true): CreditBalance {
  const { amount, pending = 0, boughtAt } = record;
  return { ...heldInfo(record, isPinned), amount, pending, boughtAt };
}

async function ofOrder<S extends 'drafts' | 'balances'>(tx: Transaction, store: S, { issuer, order }: Order) {
  return (await tx.all(store)).filter((record) => record.issuer === issuer && record.order === order);
}

const isRequest = ({ state }: DraftRecord) => state.length > 0;

/** Stores the balance and ends the order's drafts at once. A copy that is here already may have been spent from. */
async function complete(tx: Transaction, bought: Omit<BalanceRecord, 'draftIds'>): Promise<BalanceRecord> {
  const draftIds = (await ofOrder(tx, 'drafts', bought)).map(({ id }) => id);
  for (const id of draftIds) tx.delete('drafts', id);
  const known = await tx.get('balances', bought.id);
  const record = { ...(known ?? bought), draftIds: [...(known?.draftIds ?? []), ...draftIds] };
  tx.put('balances', record);
  if (!known) await logIssued(tx, 'balance', record);
  return record;
}

async function collect(
  { db, worker }: Services,
  order: Order,
  { login, signal }: ReturnType<typeof checkLogin>,
): Promise<BalanceRecord> {
  const seller = trustedIssuer(await db.read((tx) => pinned(tx, 'balance', order.issuer)), login);
  for (let added = 0; added <= MAX_NEW_DRAFTS; added++) {
    const drafts = (await db.read((tx) => ofOrder(tx, 'drafts', order)))
      .filter(isRequest)
      .map(({ state }) => state);
    const step = await unlessAborted(signal, () =>
      worker.call('credential', 'buy', seller, order.order, drafts),
    );
    if ('bought' in step)
      return db.write((tx) => complete(tx, { ...step.bought, ...order, boughtAt: Date.now() }));
    await db.write((tx) => tx.put('drafts', { id: crypto.randomUUID(), ...order, state: step.draft }));
  }
  throw new PqveilError(
    'invalid-response',
    'The seller keeps changing the terms of this order. Try again later.',
  );
}

/** An order has been paid for, so `orders()` lists it even if the seller is never reached. Says whether it is new. */
async function remember(tx: Transaction, order: Order): Promise<boolean> {
  await pinned(tx, 'balance', order.issuer);
  if ((await ofOrder(tx, 'drafts', order)).length > 0) return false;
  tx.put('drafts', { id: crypto.randomUUID(), ...order, state: new Uint8Array() });
  return true;
}

/** One that the seller refuses at once is no purchase. If a request has left, only its draft can get the balance. */
async function forgetRefused(tx: Transaction, order: Order): Promise<void> {
  const drafts = await ofOrder(tx, 'drafts', order);
  if (!drafts.some(isRequest)) for (const { id } of drafts) tx.delete('drafts', id);
}

/** Ends an order whose balance fits none of its drafts. Gives that balance if another tab, or an earlier call, has it. */
async function endCollected(tx: Transaction, order: Order): Promise<BalanceRecord | undefined> {
  const [mine] = (await ofOrder(tx, 'balances', order)).sort(newestFirst);
  if (mine) return complete(tx, mine);
  for (const { id } of await ofOrder(tx, 'drafts', order)) tx.delete('drafts', id);
  return undefined;
}

export async function buy(services: Services, options: Order & LoginOptions): Promise<CreditBalance> {
  const { db } = services;
  const issuer = issuerName(named('credits.buy()', options, ['issuer', 'order', ...LOGIN_OPTIONS]).issuer);
  const order = { issuer, order: string('order', options.order, MAX_ORDER_LENGTH) };
  const connection = checkLogin(options);
  return db.exclusively(`order/${JSON.stringify(order)}`, connection.signal, async () => {
    const isNew = await db.write((tx) => remember(tx, order));
    try {
      return describeBalance(await collect(services, order, connection));
    } catch (error) {
      const { code } = error as PqveilError;
      if (code === 'forbidden' && isNew) await db.write((tx) => forgetRefused(tx, order));
      const mine = code === 'already-used' && (await db.write((tx) => endCollected(tx, order)));
      if (!mine) throw error;
      return describeBalance(mine);
    }
  });
}

const newestFirst = (a: BalanceRecord, b: BalanceRecord) => b.boughtAt - a.boughtAt;

export async function orders({ db }: Services): Promise<Order[]> {
  const drafts = await db.read((tx) => tx.all('drafts'));
  return [...new Map(drafts.map(({ issuer, order }) => [`${issuer}/${order}`, { issuer, order }])).values()];
}

export function listBalances({ db }: Services): Promise<CreditBalance[]> {
  return db.read(async (tx) => {
    const keyIds = await pinnedKeyIds(tx);
    const held = (await tx.all('balances')).filter(({ amount }) => amount > 0).sort(newestFirst);
    return held.map((balance) => describeBalance(balance, keyIds.has(balance.keyId)));
  });
}
