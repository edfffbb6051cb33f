// Everything in the wallet, and the site where each kind is used.
import type { Balance } from 'pqveil/wallet';
import { NOUNS, type Noun } from '../../shared/wallet.ts';
import { card, el, hint, listOr } from '../dom.ts';
import { counted } from '../format.ts';
import { held } from './holdings.ts';

type Kind = Noun | 'card' | 'member key' | 'signing key';

const USES: Record<Kind, [use: string, site: string, title: string]> = {
  token: ['Post without an account.', 'board', 'Notice board'],
  voucher: ['Pay at the till.', 'station', 'Station'],
  ticket: ['Pass a gate.', 'station', 'Station'],
  card: ['Prove your age, or join the forum.', 'cards', 'Cards'],
  'member key': ['Vote once, in secret.', 'polls', 'Polls'],
  'signing key': ['Sign a text or a file.', 'sign', 'Signatures'],
};

/** A row with a link to the screen that it speaks of. */
export function linkRow(site: string, title: string, ...words: (Node | string)[]): HTMLLIElement {
  return el('li', {}, el('div', {}, ...words), el('a', { className: 'go', href: `#${site}` }, title));
}

export function contentsView() {
  // The rows stay, so that a link keeps the keyboard's focus.
  const rows = Object.entries(USES).map(([kind, [use, site, title]]) => {
    const amount = el('strong');
    return { kind: kind as Kind, amount, element: linkRow(site, title, amount, hint(use)) };
  });
  const list = listOr(
    '',
    rows.map(({ element }) => element),
  );

  return {
    element: card('In your wallet', list),
    draw(balance: Balance[], others: Record<Exclude<Kind, Noun>, number>): void {
      const counts = { ...Object.fromEntries(NOUNS.map((noun) => [noun, held(balance, noun)])), ...others };
      for (const { kind, amount, element } of rows) {
        const count = (counts as Record<Kind, number>)[kind];
        amount.textContent = counted(count, kind);
        // A tool makes these, and no site takes them.
        element.hidden = kind === 'signing key' && count === 0;
      }
    },
  };
}
