// Takes a recovery code, to get its account's key back.
import { MAX_WRONG_CODES, WRONG_CODE_MINUTES } from '../../shared/threshold.ts';
import { el, hint } from '../dom.ts';
import { actions, type Outcome, panel, type Wait } from '../forms/panel.ts';
import { recoverAccount, savedAccount } from './account.ts';
import { mayErase } from './may-erase.ts';
import { accountName, readCode } from './recovery-code.ts';
import { KEPT, PARTIES, REPLACES } from './sentences.ts';

const HOW =
  'If this browser loses its share, the recovery code gets the same key back. Each server checks a secret of its ' +
  'own that comes from the code, so neither can pose as you to the other. Whoever has the code can take the key.';

const WRONG_CODE =
  `The servers did not accept this code. Check it and try again. After ${MAX_WRONG_CODES} wrong codes for an ` +
  `account, they accept none for up to ${WRONG_CODE_MINUTES} minutes. If the demo’s data folder was deleted, ` +
  'no code works: make a new account.';

export function recoveryPanel(redraw: () => Promise<void>) {
  // It keeps no draft: whoever finds the share must not find the code.
  const input = el('input', { autocomplete: 'off', spellcheck: false, autocapitalize: 'off' });

  async function recover(wait: Wait): Promise<Outcome> {
    const code = readCode(input.value);
    if (!code) return ['bad', 'A recovery code has ten groups of four characters, from 0 to 9 and a to f.'];
    const isPresent = accountName(code) === savedAccount()?.name;
    if (!isPresent && !(await mayErase('Switch to this code’s account?', REPLACES, 'Switch', wait)))
      return KEPT;
    await recoverAccount(code, wait.signal);
    input.value = '';
    return ['good', 'Your key is back. Every share is new, so the lost one is worthless.'];
  }

  return panel({
    title: 'Recovery',
    controls: [
      hint(HOW),
      el('label', {}, 'Recovery code', input),
      actions(el('button', {}, 'Get my key back')),
    ],
    submit: recover,
    redraw,
    sentences: { ...PARTIES, forbidden: WRONG_CODE },
  });
}
