// The form at the till or at one gate.
import type { Wallet } from 'pqveil/wallet';
import { type Admitted, GATES, type Gate } from '../../shared/wallet.ts';
import { warning } from '../dom.ts';
import { shortId } from '../format.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { NEW_KEY } from '../wallet/pins.ts';
import { NAMES } from './gates.ts';
import { showAt, unconfirmedAt } from './show.ts';

export const SENTENCES = { 'unknown-key': NEW_KEY };

const ACTIONS: Record<Gate, string> = {
  till: 'Pay at the till',
  north: 'Enter by the north gate',
  south: 'Enter by the south gate',
};

export function gatePanel(
  wallet: Wallet,
  gate: Gate,
  redraw: () => unknown,
  onAdmitted?: (admitted: Admitted) => void,
) {
  const noun = GATES[gate];
  const doubt = warning();
  const submit = submitButton(ACTIONS[gate]);
  let isSending = false;

  async function show(wait: Wait): Promise<Outcome> {
    isSending = true;
    const admitted = await showAt(wallet, gate, wait);
    onAdmitted?.(admitted);
    const { serial, isRepeat, remark } = admitted;
    const what = `${noun} ${shortId(serial)}`;
    const news = isRepeat ? `had already taken ${what}, so nothing more was used` : `took ${what}`;
    return [remark ? 'warn' : 'good', `${NAMES[gate]} ${news}. It cannot tell who you are.${remark}`];
  }

  const view = panel({
    controls: [doubt.element, actions(submit)],
    submit: show,
    sentences: SENTENCES,
    redraw() {
      isSending = false;
      return redraw();
    },
  });

  return {
    ...view,
    async draw(): Promise<void> {
      const left = await unconfirmedAt(wallet, gate);
      // Every showing is unconfirmed while it is on its way, which is no cause for a warning.
      if (isSending) return;
      doubt.show(
        left ? `${NAMES[gate]} has not confirmed your ${noun}. Sent again, it is used only once.` : '',
      );
      submit.textContent = left ? `Send the ${noun} again` : ACTIONS[gate];
    },
  };
}
