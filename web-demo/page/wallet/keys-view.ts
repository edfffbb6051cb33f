// The pinned keys, and the warning that asks for consent to new ones.
import type { Balance, PinnedIssuer, Wallet } from 'pqveil/wallet';
import { badge, card, el, hint, keepingFocus, listOr } from '../dom.js';
import { counted, shortId } from '../format.js';
import type { Outcome, Run } from '../tasks.js';
import { nounOf } from './holdings.js';
import type { KeyChange } from './pins.js';

const WARNING =
  'This demo makes new keys whenever its server restarts, but an issuer could also change keys to single ' +
  'you out. The wallet uses no new key until you agree. What it holds under a retired key cannot be spent.';

const fingerprint = (keyId: string) => el('code', { title: keyId }, shortId(keyId, 16));

/** `home` takes the focus when the button that had it goes. */
export function keysView(wallet: Wallet, run: Run, home: HTMLElement) {
  const warning = el('div', { role: 'alert' });
  const list = el('div');
  let warnedOf = '';

  async function trust(changes: KeyChange[]): Promise<Outcome> {
    for (const { pin } of changes) await wallet.pin(pin);
    return ['good', 'The wallet has pinned the new keys.'];
  }

  function oldRow({ issuer, keyId, pending, ready, taken, expired }: Balance): HTMLLIElement {
    const stock = counted(pending + ready + taken + expired, nounOf(issuer));
    async function discard(): Promise<Outcome> {
      if (!confirm(`Discard ${stock} from this wallet?`)) return ['plain', `Kept ${stock}.`];
      await wallet.discard({ keyId });
      return ['plain', `Discarded ${stock}.`];
    }
    const properties = { id: `discard-${keyId}`, className: 'remove', ariaLabel: `Discard: ${stock}` };
    return el(
      'li',
      {},
      el('div', {}, `${stock} under an old key`, hint(fingerprint(keyId))),
      el('button', { ...properties, onclick: () => run(discard) }, 'Discard'),
    );
  }

  function consent(changes: KeyChange[]): HTMLElement {
    const offers = changes.flatMap(({ pin, newKeyIds }) =>
      newKeyIds.map((keyId) => el('p', {}, `${pin.issuer} now publishes `, fingerprint(keyId))),
    );
    return el(
      'div',
      { className: 'notice warn stack' },
      el('h2', {}, 'The issuer’s keys have changed'),
      el('p', {}, WARNING),
      ...offers,
      el(
        'div',
        { className: 'actions' },
        el('button', { onclick: () => run(() => trust(changes)) }, 'Trust the new keys'),
      ),
    );
  }

  return {
    warning,
    element: card(
      'Pinned keys',
      hint(
        'An issuer that gave you a key of your own could recognise your tokens. So only you can change these.',
      ),
      list,
    ),

    draw(issuers: PinnedIssuer[], balance: Balance[]): void {
      const pins = issuers.flatMap(({ issuer, keys }) =>
        keys.map(({ keyId, scheme, tracing }) =>
          el(
            'li',
            {},
            el('div', {}, issuer, hint(fingerprint(keyId), ` · ${scheme}`, tracing ? ' · tracing' : '')),
            badge('good', 'Pinned'),
          ),
        ),
      );
      const old = balance.filter(({ isPinned }) => !isPinned).map(oldRow);
      keepingFocus(home, () => list.replaceChildren(listOr('No keys yet.', [...pins, ...old])));
    },

    warn(changes: KeyChange[]): void {
      // Redrawing an alert would have it read out again.
      const keyIds = changes.flatMap(({ newKeyIds }) => newKeyIds).join();
      if (keyIds === warnedOf) return;
      warnedOf = keyIds;
      keepingFocus(home, () => warning.replaceChildren(...(keyIds ? [consent(changes)] : [])));
    },
  };
}
