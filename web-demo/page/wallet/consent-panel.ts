// Asks the visitor to trust the issuer's new keys.
import type { Wallet } from 'pqveil/wallet';
import { el, hint } from '../dom.ts';
import { actions, type Outcome, panel, submitButton } from '../forms/panel.ts';
import { fingerprint } from './keys-view.ts';
import type { KeyChange } from './pins.ts';

const WARNING =
  'An issuer replaces its keys now and then, but it could also do so to single you out. The wallet uses ' +
  'no new key until you agree. What it holds under a retired key cannot be spent.';

/** `home` takes the focus when this goes. */
export function consentPanel(wallet: Wallet, home: HTMLElement, redraw: () => unknown) {
  let offered: KeyChange[] = [];
  const offers = el('div');

  function draw(changes: KeyChange[]): void {
    offered = changes;
    offers.replaceChildren(
      ...changes.map(({ pin, keyId }) => hint(`${pin.issuer} now publishes `, fingerprint(keyId))),
    );
    if (changes.length === 0 && element.contains(document.activeElement)) home.focus();
    element.hidden = changes.length === 0;
  }

  async function trust(): Promise<Outcome> {
    for (const { pin } of offered) await wallet.pin(pin);
    draw([]);
    return ['plain', 'The wallet trusts those keys.'];
  }

  const view = panel({
    title: 'The issuer’s keys have changed',
    controls: [
      el('p', { role: 'alert', className: 'notice warn' }, WARNING),
      offers,
      actions(submitButton('Trust the new keys')),
    ],
    submit: trust,
    redraw,
  });
  const element = Object.assign(view.element, { hidden: true });
  return {
    element,
    draw(changes: KeyChange[]): void {
      if (element.hidden) view.clearStatus();
      draw(changes);
    },
  };
}
