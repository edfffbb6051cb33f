// The server's log of this visitor's OPRF requests.
import type { Sighting } from '../../shared/oprf.ts';
import { badge, card, el, hint, listOr } from '../dom.ts';
import { counted, formatBytes, shortId } from '../format.ts';
import { sentenceFor } from '../forms/problems.ts';
import { fetchSeen, type Service } from './server.ts';

export function seenView(service: Service, explanation: string) {
  const list = el('div');
  let loads = 0;

  /** Never fails, so that it cannot hide a task's outcome. */
  async function load(): Promise<void> {
    const turn = ++loads;
    const content = await fetchSeen(service).then(
      (sightings) => listOr('The server’s log has no request of yours.', sightings.map(row)),
      (error) => listOr(`The log could not be loaded. ${sentenceFor(error)}`, []),
    );
    if (turn === loads) list.replaceChildren(content);
  }

  void load();
  return { element: card('What the server saw', hint(explanation), list), load };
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
