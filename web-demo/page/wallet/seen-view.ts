// The two servers' logs, side by side, to show that nothing in one matches the other.
import type { IssuerSighting, SiteSighting } from '../../shared/wallet.js';
import { badge, card, el, hint, listOr } from '../dom.js';
import { counted, shortId } from '../format.js';

const ROWS = 4;

export function seenView() {
  const byIssuer = el('div');
  const bySite = el('div');
  return {
    element: el(
      'div',
      { className: 'columns' },
      card('What the issuer saw', hint('Blinded requests. It never learns which token it signed.'), byIssuer),
      card('What the site saw', hint('Tokens and notes. None of them points back to a request.'), bySite),
    ),

    draw(requests: IssuerSighting[], spends: SiteSighting[]): void {
      byIssuer.replaceChildren(listOr('No requests yet.', requests.slice(0, ROWS).map(requestRow)));
      bySite.replaceChildren(listOr('No tokens yet.', spends.slice(0, ROWS).map(spendRow)));
    },
  };
}

function requestRow({ noun, requestIds, name }: IssuerSighting): HTMLLIElement {
  const title =
    name === undefined
      ? [counted(requestIds.length, `${noun} request`)]
      : ['A ticket for ', el('q', {}, name)];
  const ids = hint(el('code', {}, requestIds.map((id) => shortId(id)).join(' ')));
  return el('li', {}, el('div', {}, ...title, ids), badge('good', 'Signed'));
}

function spendRow({ nonce, note, isAccepted }: SiteSighting): HTMLLIElement {
  const verdict = isAccepted ? badge('good', 'Accepted') : badge('bad', 'Already spent');
  const token = hint('Token ', el('code', {}, shortId(nonce)));
  return el('li', {}, el('div', {}, el('q', {}, note), token), verdict);
}
