// Sends a note through `wallet.fetch`, which answers the board's challenge and keeps a failed request's token for its retry.
import type { Wallet } from 'pqveil/wallet';
import type { Posted } from '../../shared/wallet.ts';
import { el } from '../dom.ts';
import { ask } from '../forms/dialog.ts';
import { NO_ANSWER, Problem, Refusal } from '../forms/problems.ts';
import type { Sent } from '../forms/stored-requests.ts';
import { answerOf } from '../http.ts';
import type { Attempt } from '../posts/composer.ts';
import { isUsable } from '../wallet/holdings.ts';
import { checkKeys, NEW_KEY, pinnedKey, retiredKeys } from '../wallet/pins.ts';

export const NOTES = 'wallet/board/notes';

const SEEN_BEFORE =
  'You have no fresh token. This one went out with an earlier note, so the board could tell that both notes are yours.';
const NO_TOKEN = 'You have no fresh token to pay with. Top up in your wallet, then post again.';

async function sendOnce(
  wallet: Wallet,
  { id, note }: Sent<{ note: string }>,
  signal: AbortSignal,
): Promise<Posted> {
  const init = {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ note }),
    signal,
  };
  // With the id in the address, no token goes unasked, which would tell the board that this visitor has just posted.
  const response = await wallet.fetch(`/api/${NOTES}?id=${id}`, init).catch((cause) => {
    throw cause instanceof TypeError ? new Problem(NO_ANSWER, { cause }) : cause;
  });
  return answerOf(response);
}

/** Offers a token that was sent and never confirmed. Says whether there was one, and the visitor agreed to use it. */
async function restockOne(wallet: Wallet, { signal, forVisitor }: Attempt): Promise<boolean> {
  const rows = (await wallet.balance()).filter((row) => row.kind === 'privacy-pass' && isUsable(row));
  const left = (await wallet.undelivered()).find(({ keyId }) => rows.some((row) => row.keyId === keyId));
  if (!left) return false;
  const terms = [el('p', {}, SEEN_BEFORE)];
  const question = {
    title: 'Use a token that was sent before?',
    terms,
    no: 'Keep it',
    yes: 'Use it',
    signal,
  };
  if (!(await forVisitor(ask(question)))) return false;
  await wallet.putBack({ id: left.id });
  return true;
}

/** `onSpent` is told of each token that the board had taken before. The wallet drops it, and the next is tried. */
export async function pay(
  wallet: Wallet,
  sent: Sent<{ note: string }>,
  attempt: Attempt,
  onSpent: () => void,
): Promise<Posted> {
  for (;;) {
    try {
      return await sendOnce(wallet, sent, attempt.signal);
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 401)) throw error;
      if (error.code === 'already-spent') {
        onSpent();
        attempt.progress('That token was spent before. Trying the next…');
      } else if (error.code !== 'token-required' || !(await restockOne(wallet, attempt))) {
        attempt.abandon();
        throw new Problem(await whyUnpaid(wallet, error, attempt.signal));
      }
    }
  }
}

async function whyUnpaid(wallet: Wallet, { code }: Refusal, signal: AbortSignal): Promise<string> {
  if (code === 'wrong-key') {
    // The wallet then knows that this key's tokens have expired, and sends no more of them.
    await checkKeys(wallet, signal).catch(() => {});
    return NEW_KEY;
  }
  if (code !== 'token-required') return 'The board refused the token, and did not use it up. Try again.';
  return retiredKeys.read()?.includes((await pinnedKey(wallet, 'token')).keyId) ? NEW_KEY : NO_TOKEN;
}
