import type { TokenSource } from 'pqveil/privacy-pass';
import type { Balance, TakenCredential, Wallet } from 'pqveil/wallet';
import { card, el, hint, keepingFocus } from '../dom.js';
import { Refusal } from '../http.js';
import type { Outcome, Run } from '../tasks.js';
import { site } from './server.js';
import { textField } from './text-field.js';

export function spendCard(wallet: Wallet, run: Run) {
  const note = textField('Note to post', 'note', 'Hello from nobody in particular');
  /** The wallet never gives a spent token out again, so the page copies one. `wallet.fetch` would hide it. */
  let copy: Uint8Array<ArrayBuffer> | undefined;
  let undelivered: TakenCredential | undefined;

  /** Posts the note with the token from `takeToken`, and passes the site's word on to the wallet. */
  function post(text: string, takeToken: TokenSource['takeToken']): Promise<void> {
    return site.post(text, {
      takeToken,
      tokenDelivered: (...args) => wallet.tokenDelivered(...args),
      tokenRefused: (...args) => wallet.tokenRefused(...args),
    });
  }

  async function spend(): Promise<Outcome> {
    await post(note.read(), async (challenge, options) => {
      const token = await wallet.takeToken(challenge, options);
      if (!token) throw new Error('The wallet has no token to spend. Top up first.');
      copy = token;
      return token;
    });
    return ['good', 'The site accepted the token. Now try to spend it again.'];
  }

  async function spendCopy(): Promise<Outcome> {
    if (!copy) return ['plain', 'Spend a token first.'];
    await post(note.read(), async () => copy);
    return ['good', 'The site accepted the token, which had not reached it before.'];
  }

  async function resend(): Promise<Outcome> {
    const text = note.read();
    const { token } = await wallet.recover({ id: undelivered?.id ?? '' });
    copy = token;
    await post(text, async () => token);
    return ['good', 'The site accepted the token.'];
  }

  const attempt = (task: () => Promise<Outcome>) => () => run(() => task().catch(refused));
  const button = el('button', { className: 'primary', onclick: attempt(spend) }, 'Spend a token');
  const unanswered = el(
    'div',
    { className: 'notice warn stack' },
    el('p', {}, 'A token left the wallet, and the site has not confirmed it.'),
    el('button', { onclick: attempt(resend) }, 'Send it again'),
  );
  const slot = el('div');
  note.input.addEventListener('keydown', ({ key, isComposing }) => {
    if (key === 'Enter' && !isComposing) button.click();
  });

  return {
    element: card(
      'Spend',
      hint(
        'The site takes one note for each token. It needs no account, and it refuses a token it has seen.',
      ),
      note.element,
      el(
        'div',
        { className: 'actions' },
        button,
        el('button', { onclick: attempt(spendCopy) }, 'Spend it again'),
      ),
      slot,
    ),
    draw(taken: TakenCredential[], balance: Balance[]): void {
      // No site takes a token whose key has expired, so it is not offered.
      const isLive = (keyId: string) =>
        balance.some((row) => row.keyId === keyId && (row.expiresAt ?? Infinity) > Date.now());
      undelivered = taken.find(({ kind, keyId }) => kind === 'privacy-pass' && isLive(keyId));
      if (!undelivered) keepingFocus(button, () => unanswered.remove());
      else if (!unanswered.isConnected) slot.append(unanswered);
    },
  };
}

function refused(error: unknown): Outcome {
  if (!(error instanceof Refusal)) throw error;
  return ['bad', `The site refused. ${error.message}`];
}
