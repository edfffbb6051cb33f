import type { Balance, Wallet } from 'pqveil/wallet';
import { ISSUERS } from '../../shared/wallet.ts';
import { el, hint } from '../dom.ts';
import { counted } from '../format.ts';
import { keepDraft } from '../forms/fields.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { sentenceFor } from '../forms/problems.ts';
import { held } from './holdings.ts';

const AMOUNTS = [5, 20, 100];

const SENTENCES = {
  'untrusted-key': 'The issuer has changed its key, so nothing was requested. Review the new key above.',
};

export function topUpPanel(wallet: Wallet, redraw: () => unknown) {
  const tokens = el('p', { className: 'amount' });
  const amount = el('select', {}, ...AMOUNTS.map((count) => el('option', {}, `${count}`)));
  const submit = submitButton('Top up');
  let isRunning = false;
  keepDraft('wallet/amount', amount);

  async function topUp({ signal, progress }: Wait): Promise<Outcome> {
    const count = Number(amount.value);
    let added = 0;
    isRunning = true;
    const soFar = () => `Added ${added} of ${counted(count, 'token')}.`;
    try {
      await wallet.topUp({
        issuer: ISSUERS.token,
        originNames: [location.host],
        count,
        onProgress({ done }) {
          added = done;
          progress(soFar(), done, count);
        },
        signal,
      });
    } catch (error) {
      if (added === 0) throw error;
      return ['warn', `${soFar()} ${sentenceFor(error, SENTENCES)}`];
    }
    if (added < count) return ['warn', `${soFar()} The issuer signed no more.`];
    return ['good', `Added ${counted(added, 'token')}.`];
  }

  const { element, clearStatus } = panel({
    title: 'Balance',
    controls: [
      el('div', {}, tokens, hint('They are free here. Each pays for a note on the notice board.')),
      el('div', { className: 'field' }, el('label', {}, 'Tokens to add', amount), actions(submit)),
    ],
    submit: topUp,
    sentences: SENTENCES,
    redraw() {
      isRunning = false;
      return redraw();
    },
  });
  element.classList.add('balance');

  return {
    element,
    submit,
    clearStatus,
    isRunning: () => isRunning,
    draw(balance: Balance[]): void {
      const count = held(balance, 'token');
      tokens.replaceChildren(el('strong', {}, `${count}`), count === 1 ? ' token' : ' tokens');
    },
  };
}
