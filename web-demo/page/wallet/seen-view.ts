// The issuer's log of this visitor, to show that nothing in it matches what a site sees.
import type { IssuerSighting } from '../../shared/wallet.ts';
import { badge, card, el, hint, listOr, warning } from '../dom.ts';
import { counted, shortId } from '../format.ts';
import { sentenceFor } from '../forms/problems.ts';
import { issuer } from './issuer.ts';

const ROWS = 3;
const IDS_A_ROW = 5;

function row({ noun, requestIds, name }: IssuerSighting): HTMLLIElement {
  const title =
    name === undefined
      ? [counted(requestIds.length, `${noun} request`)]
      : ['A ticket for ', el('q', {}, name)];
  const ids = requestIds.slice(0, IDS_A_ROW).map((id) => shortId(id));
  const more = requestIds.length > IDS_A_ROW ? ' …' : '';
  return el(
    'li',
    {},
    el('div', {}, ...title, hint(el('code', {}, ids.join(' ')), more)),
    badge('good', 'Signed'),
  );
}

export function seenView() {
  const list = el('div');
  const outage = warning();
  const explanation = hint('Your latest requests, which are blinded. It never learns which token it signed.');
  return {
    element: card('What the issuer saw', explanation, list, outage.element),
    /** It never fails, so that no top-up is reported as lost. */
    async load(): Promise<void> {
      try {
        list.replaceChildren(listOr('No requests yet.', (await issuer.seen()).slice(0, ROWS).map(row)));
        outage.show('');
      } catch (error) {
        outage.show(`The issuer’s log could not be loaded. ${sentenceFor(error)}`);
      }
    },
  };
}
