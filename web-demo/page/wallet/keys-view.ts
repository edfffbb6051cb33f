// The pinned keys, and what is held under any other.
import type { Balance, PinnedIssuer, Wallet } from 'pqveil/wallet';
import { badge, el, hint, keepingFocus, listOr } from '../dom.ts';
import { shortId } from '../format.ts';
import { ask } from '../forms/dialog.ts';
import { button, type Outcome, panel, type Wait } from '../forms/panel.ts';
import { everything, inWords, isUsable } from './holdings.ts';
import { retiredKeys } from './pins.ts';

const EXPLANATION =
  'An issuer that gave you a key of your own could recognise your tokens. So only you can change these.';

export const fingerprint = (keyId: string) => el('code', { title: keyId }, shortId(keyId, 16));

/** `home` takes the focus when the button that had it goes. */
export function keysView(wallet: Wallet, home: HTMLElement) {
  const list = el('div');
  const view = panel({
    title: 'Trusted keys',
    controls: [hint(EXPLANATION), list],
    submit: async () => ['plain', ''],
  });

  async function discard(keyId: string, stock: string, { signal, forVisitor }: Wait): Promise<Outcome> {
    const terms = [el('p', {}, 'No site here takes them now. Only a backup could bring them back.')];
    const question = { title: `Discard ${stock}?`, terms, no: 'Keep them', yes: 'Discard them', signal };
    if (!(await forVisitor(ask(question)))) return ['plain', `Kept ${stock}.`];
    await wallet.discard({ keyId });
    return ['plain', `Discarded ${stock}.`];
  }

  function unusableRow(row: Balance): HTMLLIElement {
    const { keyId, isPinned } = row;
    const stock = inWords([row], everything);
    const why = isPinned ? 'under a key that the issuer has retired' : 'under a key that is not trusted';
    const drop = button('Discard', () => view.run((wait) => discard(keyId, stock, wait)));
    Object.assign(drop, { id: `discard-${keyId}`, className: 'remove', ariaLabel: `Discard ${stock}` });
    return el('li', {}, el('div', {}, `${stock} ${why}`, hint(fingerprint(keyId))), drop);
  }

  function pinRows({ issuer, keys }: PinnedIssuer): HTMLLIElement[] {
    return keys.map(({ keyId, scheme, tracing }) => {
      const details = hint(fingerprint(keyId), ` · ${scheme}`, tracing ? ' · tracing' : '');
      const mark = retiredKeys.read()?.includes(keyId) ? badge('warn', 'Retired') : badge('good', 'Trusted');
      return el('li', {}, el('div', {}, issuer, details), mark);
    });
  }

  return {
    element: view.element,
    draw(issuers: PinnedIssuer[], balance: Balance[]): void {
      const rows = [...issuers.flatMap(pinRows), ...balance.filter((row) => !isUsable(row)).map(unusableRow)];
      keepingFocus(home, () => list.replaceChildren(listOr('No keys yet.', rows)));
    },
  };
}
