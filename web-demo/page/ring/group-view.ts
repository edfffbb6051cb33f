import type { Ring } from 'pqveil/ring';
import { card, el, hint } from '../dom.js';
import { shortId } from '../format.js';

/** The ring's id and its members, who are known by their key ids alone. */
export function groupView(ring: Ring, ...children: HTMLElement[]): HTMLElement {
  const id = (hex: string, digits?: number) => el('code', { title: hex }, shortId(hex, digits));
  const members = ring.members().map(({ keyId }) => el('li', { className: 'badge plain' }, id(keyId)));
  return card(
    'The group',
    hint('Ring ', id(ring.id, 16), ` has ${ring.size} public keys. A post could be from any of them.`),
    el('ul', { className: 'members' }, ...members),
    ...children,
  );
}
