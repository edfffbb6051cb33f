// The two servers' logs, side by side, to show that nothing in one matches the other.
import type { IssuerSighting, SiteSighting } from '../../shared/blind.js';
import { badge, card, el, hint, listOr, type Tone } from '../dom.js';
import { formatBytes, shortId } from '../format.js';

const VERDICTS: Record<SiteSighting['verdict'], [Tone, string]> = {
  accepted: ['good', 'Accepted'],
  'already-spent': ['bad', 'Refused: already spent'],
  'invalid-token': ['bad', 'Refused: invalid token'],
  'site-full': ['bad', 'Refused: site full'],
};

export function seenView() {
  const byIssuer = el('div');
  const bySite = el('div');
  return {
    element: el(
      'div',
      { className: 'columns' },
      card(
        'What the issuer saw',
        hint('Blinded requests. It never learns which credential it signed.'),
        byIssuer,
      ),
      card(
        'What the site saw',
        hint('Credentials, tokens and notes. None of them points back to a request.'),
        bySite,
      ),
    ),

    draw(requests: IssuerSighting[], spends: SiteSighting[]): void {
      byIssuer.replaceChildren(listOr('No requests yet.', requests.map(requestRow)));
      bySite.replaceChildren(listOr('No tokens yet.', spends.map(spendRow)));
    },
  };
}

function requestRow({ requestId, requestBytes }: IssuerSighting): HTMLLIElement {
  const id = el('code', {}, shortId(requestId));
  const summary = el('div', {}, 'Request ', id, hint(formatBytes(requestBytes)));
  return el('li', {}, summary, badge('good', 'Signed'));
}

function spendRow({ message, tokenBytes, note, verdict }: SiteSighting): HTMLLIElement {
  const id = el('code', {}, shortId(message));
  const detail = hint(`Token of ${formatBytes(tokenBytes)} for `, el('q', {}, note));
  return el('li', {}, el('div', {}, 'Credential ', id, detail), badge(...VERDICTS[verdict]));
}
