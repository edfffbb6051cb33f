// A wallet never gives a spent token out again, so the cheat gets one without it, and copies the request.
import { createClient } from 'pqveil/privacy-pass';
import type { Wallet } from 'pqveil/wallet';
import { ISSUERS } from '../../shared/wallet.ts';
import { hint } from '../dom.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { Refusal } from '../forms/problems.ts';
import { answerOf, reach } from '../http.ts';
import { NEW_KEY, pinnedKey } from '../wallet/pins.ts';

const EXPLANATION =
  'This gets a token outside your wallet, and sends it to the board twice. It posts nothing, and costs you nothing.';

export function cheatPanel(wallet: Wallet): HTMLElement {
  async function cheat({ signal }: Wait): Promise<Outcome> {
    const { keyId } = await pinnedKey(wallet, 'token');
    let copy: Request | undefined;
    const client = createClient({
      issuers: [{ url: location.origin, name: ISSUERS.token, keyIds: [keyId] }],
      batchSize: 1,
      fetch(input, init) {
        if (input instanceof Request) copy = input.clone();
        return reach(input, init);
      },
    });
    await answerOf(await client('/api/wallet/board/knock', { method: 'POST', signal }));
    try {
      await answerOf(await reach(copy as Request, { signal }));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'already-spent')) throw error;
      return ['good', 'The board took the token once, and refused its copy as spent.'];
    }
    return ['bad', 'The board took the same token twice, which it must never do.'];
  }

  const submit = Object.assign(submitButton('Spend one token twice'), { className: '' });
  return panel({
    title: 'Try to cheat',
    controls: [hint(EXPLANATION), actions(submit)],
    submit: cheat,
    sentences: { 'untrusted-key': NEW_KEY, 'wrong-key': NEW_KEY },
  }).element;
}
