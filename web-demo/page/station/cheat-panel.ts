// The wallet would never show a ticket twice, so the cheat buys its own and copies it.
import { Credential, IssuerPublicKey } from 'pqveil/blind';
import type { Wallet } from 'pqveil/wallet';
import { MESSAGE_BYTES } from '../../shared/wallet.ts';
import { hint } from '../dom.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { issuer } from '../wallet/issuer.ts';
import { pinnedKey } from '../wallet/pins.ts';
import { SENTENCES } from './gate-panel.ts';
import { gates } from './gates.ts';
import type { Journey } from './story-view.ts';

const EXPLANATION =
  'A cheat buys a ticket in your name outside the wallet, and shows a copy of it at each gate.';

export function cheatPanel(
  wallet: Wallet,
  buyer: () => string,
  tell: (journey: Journey) => void,
): HTMLElement {
  async function cheat({ signal }: Wait): Promise<Outcome> {
    const name = buyer();
    const { text, keyId } = await pinnedKey(wallet, 'ticket');
    const publicKey = await IssuerPublicKey.fromText(text);
    const message = crypto.getRandomValues(new Uint8Array(MESSAGE_BYTES));
    const pending = publicKey.request({ message, tracing: true });
    const { response } = await issuer.issue('ticket', { keyId, request: pending.request, name }, signal);
    const unshown = pending.finalize(response).toBytes();

    const both = ['north', 'south'] as const;
    let serial = '';
    for (const gate of both) {
      const context = await gates.newContext(gate, keyId, signal);
      const token = (await Credential.fromBytes(unshown, { publicKey })).show({ context });
      ({ serial } = await gates.enter(gate, { keyId, token, message, context }, signal));
    }
    tell({ serial, gates: both });
    return ['warn', 'Both gates let the cheat in.'];
  }

  const submit = Object.assign(submitButton('Cheat at both gates'), { className: '' });
  return panel({ controls: [hint(EXPLANATION), actions(submit)], submit: cheat, sentences: SENTENCES })
    .element;
}
