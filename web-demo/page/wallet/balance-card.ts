import { type Balance, PqveilError, type Wallet } from 'pqveil/wallet';
import { ISSUERS, ORIGIN_NAMES } from '../../shared/wallet.js';
import { card, el, hint } from '../dom.js';
import { counted } from '../format.js';
import type { Outcome, Run } from '../tasks.js';
import { held } from './holdings.js';

const AMOUNTS = [5, 20, 100];
const TOP_UP_TIMEOUT_MILLISECONDS = 120_000;

export function balanceCard(wallet: Wallet, run: Run) {
  const tokens = el('p', { className: 'amount' });
  const detail = hint();
  const amount = el('select', {}, ...AMOUNTS.map((count) => el('option', { value: `${count}` }, `${count}`)));
  const progress = el('progress', { ariaLabel: 'Top-up', value: 0 });

  async function topUp(): Promise<Outcome> {
    const count = Number(amount.value);
    progress.value = 0;
    const { added } = await wallet.topUp({
      issuer: ISSUERS.token,
      originNames: ORIGIN_NAMES,
      count,
      batchSize: 10,
      onProgress: ({ done, total }) => Object.assign(progress, { max: total, value: done }),
      signal: AbortSignal.timeout(TOP_UP_TIMEOUT_MILLISECONDS),
    });
    if (added < count) return ['warn', `The issuer signed only ${added} of ${counted(count, 'token')}.`];
    return ['good', `Added ${counted(added, 'token')}.`];
  }

  const button = el(
    'button',
    { className: 'primary', onclick: () => run(() => topUp().catch(untrusted)) },
    'Top up',
  );
  const element = card(
    'Balance',
    el('div', {}, tokens, detail),
    el('div', { className: 'field' }, el('label', {}, 'Tokens to add', amount), button),
    progress,
  );
  element.classList.add('balance');

  return {
    element,
    button,
    draw(balance: Balance[]): void {
      const ready = held(balance, 'token', 'ready');
      const pending = held(balance, 'token', 'pending');
      tokens.replaceChildren(el('strong', {}, `${ready}`), ready === 1 ? ' token' : ' tokens');
      const [tickets, vouchers] = (['ticket', 'voucher'] as const).map((noun) =>
        counted(held(balance, noun, 'ready'), noun),
      );
      detail.textContent = `with ${tickets} and ${vouchers}, kept in this browser.`;
      const expired = held(balance, 'token', 'expired');
      if (expired > 0) detail.append(` ${counted(expired, 'token')} expired with the issuer’s old key.`);
      if (pending > 0) detail.append(` The next top-up resumes ${counted(pending, 'unanswered request')}.`);
    },
  };
}

/** The wallet's own words for this are meant for a programmer. */
function untrusted(error: unknown): Outcome {
  if (!(error instanceof PqveilError && error.code === 'untrusted-key')) throw error;
  return [
    'bad',
    'The issuer no longer uses the pinned key, so nothing was requested. See the warning above.',
  ];
}
