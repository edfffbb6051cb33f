// Shows a new account's recovery code, and takes one to get the account's key back.
import { MAX_WRONG_CODES, WRONG_CODE_MINUTES } from '../../shared/threshold.js';
import { copyField } from '../copy-field.js';
import { card, el, hint } from '../dom.js';
import type { Outcome } from '../tasks.js';
import { forgetCode, recoverAccount, savedAccount } from './account.js';
import { button, form, mayErase } from './controls.js';
import { accountName, formatCode, readCode } from './recovery-code.js';

export type Perform = (task: () => Promise<Outcome>, refusal?: string) => Promise<void>;

export const KEPT: Outcome = ['plain', 'Nothing has changed.'];
export const REPLACES = 'This erases this browser’s share of the present key, and its list of signatures.';

const HOW =
  'If this browser loses its share, the recovery code gets the same key back. Each server checks a secret of its ' +
  'own that comes from the code, so neither can pose as you to the other. Whoever has the code can take the key.';

const WRONG_CODE =
  `The servers did not accept this code. Check it and try again. After ${MAX_WRONG_CODES} wrong codes for an ` +
  `account, they accept none for up to ${WRONG_CODE_MINUTES} minutes.`;

export function recoveryCard(perform: Perform) {
  const shown = copyField('New recovery code', 2, perform);
  shown.box.readOnly = true;
  const done = button('I have saved the code', () => perform(putAway));
  const unsaved = el(
    'div',
    { className: 'stack' },
    el(
      'p',
      { className: 'notice warn' },
      'Save this code outside the browser. It cannot be shown again later.',
    ),
    shown.element,
    el('div', { className: 'actions' }, done),
  );
  const input = el('input', { autocomplete: 'off', spellcheck: false, autocapitalize: 'off' });

  async function putAway(): Promise<Outcome> {
    await forgetCode();
    input.focus();
    return ['plain', 'This browser has forgotten the code. Keep your copy safe.'];
  }

  async function recover(): Promise<Outcome> {
    const code = readCode(input.value);
    if (!code) return ['bad', 'A recovery code has ten groups of four characters, from 0 to 9 and a to f.'];
    const isPresent = accountName(code) === savedAccount()?.name;
    if (!isPresent && !(await mayErase('Switch to this code’s account?', REPLACES, 'Switch'))) return KEPT;
    await recoverAccount(code);
    input.value = '';
    return ['good', 'Your key is back. Every share is new, so the lost one is worthless.'];
  }

  const entry = form(el('label', {}, 'Recovery code', input), 'Get my key back', () =>
    perform(recover, WRONG_CODE),
  );
  const element = card('Recovery', hint(HOW), entry);
  return {
    element,
    draw(): void {
      const code = savedAccount()?.code;
      shown.box.value = formatCode(code ?? '');
      if (!code) unsaved.remove();
      else if (!unsaved.isConnected) entry.before(unsaved);
    },
  };
}
