import type { Ring } from 'pqveil/ring';
import { el, hint } from '../dom.ts';
import { shortId } from '../format.ts';
import { actions, panel } from '../forms/panel.ts';
import { copyFrom } from '../forms/transfer.ts';

/** The ring's id and its members, who are known by their key ids alone. */
export function groupView(ring: Ring): HTMLElement {
  const id = (hex: string, digits?: number) => el('code', { title: hex }, shortId(hex, digits));
  const members = ring.members().map(({ keyId }) => el('li', { className: 'badge plain' }, id(keyId)));
  const file = el('textarea', { className: 'encoded', rows: 3, readOnly: true, value: ring.toText() });
  return panel({
    title: 'The group',
    controls: [
      hint('Ring ', id(ring.id, 16), ` has ${ring.size} public keys. A post could be from any of them.`),
      el('ul', { className: 'members' }, ...members),
      el('label', {}, 'Ring file', file),
      actions(el('button', {}, 'Copy the ring file')),
    ],
    submit: () => copyFrom(file, 'ring file'),
  }).element;
}
