import { el, hint, keepingFocus, listOr } from '../dom.ts';
import { textField } from '../forms/fields.ts';
import { actions, button, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { copyText } from '../forms/transfer.ts';
import { checkSignatures, refresh, type Signed, savedAccount, sign } from './account.ts';
import { signatureRow } from './rows.ts';
import { PARTIES } from './sentences.ts';

/** The check is a side request, so it gets less time than the form has. */
const CHECK_MILLISECONDS = 5000;

async function refreshShares({ signal }: Wait): Promise<Outcome> {
  const { epoch, isSameKey } = await refresh(signal);
  if (!isSameKey) return ['bad', 'The public key has changed.'];
  return ['good', `Every share is new in epoch ${epoch}, and the public key is the same.`];
}

export function signPanel(redraw: () => Promise<void>) {
  const initial = 'Pay 5 coins to the bakery.';
  const message = textField({
    name: 'threshold/message',
    label: 'Message',
    noun: 'message',
    limit: 280,
    initial,
  });
  const list = el('div', { className: 'scrolls', tabIndex: 0 });

  async function signMessage({ signal, progress }: Wait): Promise<Outcome> {
    const { signature, epoch } = await sign(message.read(), signal);
    progress('Checking the signature…');
    await checkSignatures(AbortSignal.timeout(CHECK_MILLISECONDS)).catch(() => {});
    const isValid = savedAccount()?.signatures.find((signed) => signed.signature === signature)?.isValid;
    const signed = `The three parties signed in epoch ${epoch}`;
    if (isValid === undefined)
      return ['good', `${signed}. The demo’s server has not checked the signature yet.`];
    return isValid
      ? ['good', `${signed}, and the signature verifies.`]
      : ['bad', 'The signature does not verify.'];
  }

  function row(signed: Signed): HTMLLIElement {
    const copy = button('Copy', () => view.run(() => copyText(signed.signature, 'signature')));
    return signatureRow(
      signed,
      Object.assign(copy, { id: signed.signature, ariaLabel: 'Copy the signature' }),
    );
  }

  const view = panel({
    title: 'Signatures',
    controls: [
      hint('ECDSA on secp256k1 with SHA-256, each checked by Node’s own verifier.'),
      message.element,
      actions(
        submitButton('Sign'),
        button('Refresh the shares', () => view.run(refreshShares)),
      ),
    ],
    results: [list],
    submit: signMessage,
    redraw,
    sentences: PARTIES,
  });

  return {
    ...view,
    draw(): void {
      const rows = savedAccount()?.signatures.map(row) ?? [];
      keepingFocus(list, () => list.replaceChildren(listOr('Nothing is signed yet.', rows)));
    },
  };
}
