// Makes an account, and shows its public key, and its recovery code until the visitor has saved that.
import { el, hint } from '../dom.ts';
import { shortId } from '../format.ts';
import { outputField } from '../forms/output.ts';
import { actions, button, type Outcome, panel, type Wait } from '../forms/panel.ts';
import { createAccount, forgetCode, savedAccount } from './account.ts';
import { mayErase } from './may-erase.ts';
import { formatCode } from './recovery-code.ts';
import { KEPT, PARTIES, REPLACES } from './sentences.ts';

export function accountPanel(redraw: () => Promise<void>) {
  const summary = hint();
  const start = el('button', {}, 'New account');
  const reminder = el(
    'p',
    { className: 'notice warn' },
    'Save this code outside the browser. It cannot be shown again later.',
  );
  const publicKey = outputField({
    label: 'Public key',
    noun: 'public key',
    fileOf: (text) => [`${shortId(text)}.txt`, `${text}\n`],
  });
  const code = outputField({
    label: 'New recovery code',
    noun: 'recovery code',
    fileOf: (text) => ['recovery-code.txt', `${text}\n`],
    moreButtons: [button('I have saved the code', () => view.run(putAway))],
  });

  async function startOver(wait: Wait): Promise<Outcome> {
    if (!(await mayErase('Make a new account?', REPLACES, 'Replace my account', wait))) return KEPT;
    await createAccount(wait.signal);
    return ['good', 'This is a new account, with a new key.'];
  }

  async function putAway({ signal }: Wait): Promise<Outcome> {
    await forgetCode(signal);
    start.focus();
    return ['plain', 'This browser has forgotten the code. Keep your copy safe.'];
  }

  const view = panel({
    title: 'Your account',
    controls: [summary, actions(start)],
    results: [reminder, code.element, publicKey.element],
    submit: startOver,
    redraw,
    sentences: { ...PARTIES, forbidden: 'The servers have no room for another account.' },
  });

  return {
    ...view,
    draw(): void {
      const account = savedAccount();
      summary.textContent = account
        ? `The shares are of epoch ${account.epoch}.`
        : 'You have no key yet. Make an account, or enter a recovery code below.';
      start.className = account ? '' : 'primary';
      publicKey.show(account?.publicKey);
      code.show(formatCode(account?.code ?? ''));
      reminder.hidden = !account?.code;
    },
  };
}
