/**
 * Paying a route's price. A balance stays stored until its change has been checked, so whatever is lost on the way,
 * the next spend either goes through or is answered with that change.
 */
import type { Challenge, Outcome } from '../../credential/http/client-site.ts';
import { DAY_MS } from '../../credential/http/epoch.ts';
import { PqveilError } from '../../shared/checks/error.ts';
import type { Services } from '../services.ts';
import { describeBalance } from './buying.ts';
import { assess, type Choice } from './choice.ts';
import { Consent } from './consent.ts';
import { logAnswer, logShown } from './history.ts';
import { acceptedKeys, pinned } from './pins.ts';
import type { AttemptRecord, BalanceRecord } from './records.ts';
import type { Disclosure, PaymentInit } from './types.ts';
import {
  begin,
  checkInit,
  deliver,
  earlierAttempt,
  expectKind,
  finish,
  MAX_REFUSALS,
  storeAttempt,
  type Visit,
} from './visit.ts';

/** For this long, an equal request sends an unanswered spend again, and does not pay a second time. */
const RETRY_MS = 30 * DAY_MS;

const CATCHING_UP: Disclosure = {
  kind: 'link',
  text: 'This copy of your balance is out of date. Updating it shows the seller that this payment, and all those that the copy missed, came from one person.',
};

interface Plan extends Choice<BalanceRecord> {
  /** Whether the seller has seen the balance's serial, or this request's spend. */
  isRetry: boolean;
  /** Whether `learns` has `CATCHING_UP`. Without that, the balance stays as it is if it proves to be out of date. */
  mayCatchUp: boolean;
}

type Spend = AttemptRecord & { proof: Uint8Array; change: NonNullable<AttemptRecord['change']> };

/** What expires first, and then the smallest. One whose serial the seller has seen would link, so it comes last. */
function spendingOrder(a: BalanceRecord, b: BalanceRecord): number {
  const isSeen = ({ pending }: BalanceRecord) => Number(pending !== undefined);
  return (
    isSeen(a) - isSeen(b) || (a.expiresAt ?? Infinity) - (b.expiresAt ?? Infinity) || a.amount - b.amount
  );
}

/** The ids of the balances that the seller has refused during one call, and of those that it called spent. */
interface Tried {
  refused: Set<string>;
  outdated: Set<string>;
}

async function plan(services: Services, challenge: Challenge, { refused, outdated }: Tried): Promise<Plan> {
  expectKind(challenge, 'spend');
  const { issuer, origin, price } = challenge;
  const { keys, candidates, unanswered } = await services.db.read(async (tx) => {
    const pin = await pinned(tx, 'balance', issuer);
    // Only the seller can give change, so a spend that went anywhere else could be used up for another's request.
    if (new URL(pin.url).origin !== origin)
      throw new PqveilError(
        'forbidden',
        `${origin} asks for credits of "${issuer}", which are spent only there.`,
      );
    const keys = acceptedKeys(pin, challenge.keyIds);
    const usable = (await tx.all('balances')).filter(({ keyId }) => keys.has(keyId));
    const source = (await earlierAttempt(tx, challenge))?.source;
    const unanswered = usable.find(({ id }) => id === source);
    // A call stays with its balance, since going on to another would show the seller that one person has both.
    const isOther = ({ id }: BalanceRecord) => Number(!refused.has(id));
    const enough = usable
      .filter(({ amount }) => amount >= price)
      .sort((a, b) => isOther(a) - isOther(b) || spendingOrder(a, b));
    return { keys, candidates: unanswered ? [unanswered] : enough, unanswered };
  });
  const choice = await assess(services, challenge, keys, candidates);
  if (choice.held) {
    const mayCatchUp = outdated.has(choice.held.id);
    const learns = mayCatchUp ? [...choice.learns, CATCHING_UP] : choice.learns;
    const isRetry = refused.size > 0 || !!unanswered || choice.held.pending !== undefined;
    return { ...choice, learns, mayCatchUp, isRetry };
  }
  const message = `This wallet has no balance of "${issuer}" that holds ${price}. Call credits.buy().`;
  return {
    ...choice,
    obstacle: new PqveilError('no-credential', message),
    isRetry: false,
    mayCatchUp: false,
  };
}

/** A spend whose pending change has been stored. */
async function newSpend(
  { db, worker }: Services,
  challenge: Challenge,
  planned: Plan,
  balance: BalanceRecord,
): Promise<Spend> {
  const made = await worker.call('credential', 'spend', planned.key.text, challenge, balance.state);
  return db.write(async (tx) => {
    const spend = {
      requestDigest: challenge.requestDigest,
      source: balance.id,
      proof: made.proof,
      change: { state: made.change, from: balance.amount },
      entry: await logShown(tx, challenge, planned, made),
      endsAt: Date.now() + RETRY_MS,
    };
    await storeAttempt(tx, spend);
    // A restore may have moved it on meanwhile.
    if ((await tx.get('balances', balance.id))?.amount === balance.amount)
      tx.put('balances', { ...balance, pending: challenge.price });
    return spend;
  });
}

/** The balance that an answer leads to: this spend's change, or that of the spend which came first. */
async function changeIn(
  { worker }: Services,
  { key, mayCatchUp }: Plan,
  balance: BalanceRecord,
  spend: Spend,
  answer: Outcome,
) {
  if ('change' in answer && answer.change)
    return worker.call('credential', 'takeChange', key.text, spend.change.state, answer.change);
  if (answer.outcome === 'refused' && answer.catchUp && mayCatchUp && spend.change.from === balance.amount)
    return worker.call('credential', 'catchUp', key.text, balance.state, answer.catchUp);
  return undefined;
}

/** Gives nothing if another tab has spent too much since the plan was made. */
async function pay(services: Services, visit: Visit, planned: Plan, id: string) {
  const { db } = services;
  const { challenge } = visit;
  const [balance, earlier] = await db.read(
    async (tx) =>
      [(await tx.get('balances', id)) as BalanceRecord, await earlierAttempt(tx, challenge)] as const,
  );
  const unanswered = earlier?.source === id ? (earlier as Spend) : undefined;
  if (!unanswered && balance.amount < challenge.price) return undefined;
  const spend = unanswered ?? (await newSpend(services, challenge, planned, balance));
  let hasMovedOn = false;
  const answer = await deliver(visit, spend.proof, async (answer) => {
    const change = await changeIn(services, planned, balance, spend, answer);
    await db.write(async (tx) => {
      const current = (await tx.get('balances', id)) as BalanceRecord;
      if (change && change.amount < current.amount)
        tx.put('balances', { ...current, ...change, pending: undefined });
      else if (answer.outcome === 'refused' && current.amount === spend.change.from)
        tx.put('balances', { ...current, pending: 0 });
      tx.delete('attempts', challenge.requestDigest);
      await logAnswer(tx, spend.entry, answer);
    });
    hasMovedOn = change !== undefined && change.amount < balance.amount;
  });
  // An old spend may be refused although the balance has moved past it.
  const isBehind = answer.outcome === 'refused' && !!answer.catchUp && spend.change.from === balance.amount;
  return { answer, hasMovedOn, isBehind };
}

export async function fetchWithCredits(
  services: Services,
  input: RequestInfo | URL,
  options: PaymentInit,
): Promise<Response> {
  const { consent: ask, ...init } = checkInit(options);
  const consent = new Consent(ask);
  const visit = await begin(services, input, init);
  if (visit instanceof Response) return visit;
  const { signal } = visit.request;
  const tried: Tried = { refused: new Set(), outdated: new Set() };
  for (let refusals = 0; ; ) {
    const { challenge } = visit;
    const { origin, issuer, price } = challenge;
    const planned = await plan(services, challenge, tried);
    const { held, learns, isRetry, obstacle } = planned;
    const balance = held && describeBalance(held);
    const question = { origin, issuer, price, learns, isRetry, obstacle, balance, signal };
    await consent.require(challenge, question, held?.id);
    const { id } = held as BalanceRecord;
    // A spend needs the change of the one before, so a seller's payments take turns across tabs.
    const paid = await services.db.exclusively(`seller/${issuer}`, signal, () =>
      pay(services, visit, planned, id),
    );
    if (!paid) continue;
    const { answer, hasMovedOn, isBehind } = paid;
    if (answer.outcome !== 'refused') return finish(visit.request, answer.response);
    tried.refused.add(id);
    if (isBehind) tried.outdated.add(id);
    // An old copy takes one step for each spend that it missed. Each lowers its amount, so they come to an end.
    if (!hasMovedOn && ++refusals === MAX_REFUSALS) throw answer.error;
    visit.challenge = answer.challenge;
  }
}
