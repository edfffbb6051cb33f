// The server's log of this visitor's OPRF requests.
import type { Sighting } from '../../shared/oprf.js';
import { badge, card, el, hint, listOr } from '../dom.js';
import { counted, formatBytes, shortId } from '../format.js';

export function seenView(explanation: string) {
  const list = el('div');
  return {
    element: card('What the server saw', hint(explanation), list),
    draw(sightings: Sighting[]): void {
      list.replaceChildren(listOr('No requests yet.', sightings.map(row)));
    },
  };
}

function row({ kind, count, bytes, digest, account, isAllowed }: Sighting): HTMLLIElement {
  const content = kind === 'open' ? 'The start of a session' : counted(count, 'hidden input');
  const summary = el(
    'div',
    {},
    'Request ',
    el('code', {}, shortId(digest)),
    ...(account === undefined ? [] : [' for ', el('q', {}, account)]),
    hint(`${content}, ${formatBytes(bytes)}`),
  );
  return el('li', {}, summary, isAllowed ? badge('good', 'Allowed') : badge('bad', 'Refused: rate limit'));
}
