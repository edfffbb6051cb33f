import type { Card } from 'pqveil/wallet';
import { BIRTH } from '../../shared/cards.ts';
import { card, el, hint } from '../dom.ts';

const LABELS = { [BIRTH]: 'Born', country: 'Country', expires: 'Valid until' };

function face({ attributes, issuer }: Card): HTMLElement {
  const rows = Object.entries(LABELS).map(([name, label]) => [label, String(attributes[name])] as const);
  const entry = ([label, value]: readonly [string, string]) =>
    el('div', {}, el('dt', {}, label), el('dd', {}, value));
  return el('dl', { className: 'card-face' }, ...rows.map(entry), entry(['Issued by', issuer]));
}

export function cardView(below: HTMLElement) {
  const slot = el('div');
  return {
    element: card(
      'Your card',
      hint('It stays in this browser’s wallet. Your name is not on it.'),
      slot,
      below,
    ),
    draw(held: Card | undefined): void {
      slot.replaceChildren(held ? face(held) : el('p', { className: 'empty' }, 'You have no card yet.'));
    },
  };
}
