// What a recount found.
import type { RefusedBallot, Tally } from 'pqveil/linkable/poll';
import { el, hint, listOr } from '../dom.ts';
import { counted } from '../format.ts';

const MAX_LISTED = 100;

const CAUSES = {
  damaged: 'is damaged, or is no ballot',
  'another-poll': 'is a ballot of another poll',
  'no-such-choice': 'names a choice that the poll does not have',
  'invalid-signature': 'has a signature that does not fit its choice and its tag',
};

function refusedRow({ line, cause, firstLine }: RefusedBallot): HTMLLIElement {
  const why = cause === 'duplicate' ? `has the same tag as line ${firstLine}, which counts` : CAUSES[cause];
  return el('li', {}, `Line ${line} ${why}.`);
}

export function resultView({ counts, counted: total, refused }: Tally): HTMLElement[] {
  const rows = counts.map(({ choice, votes }) =>
    el(
      'li',
      {},
      el('span', {}, choice),
      el('strong', {}, counted(votes, 'vote')),
      el('progress', { max: Math.max(total, 1), value: votes, ariaHidden: 'true' }),
    ),
  );
  const unlisted = refused.length - MAX_LISTED;
  return [
    el('ul', { className: 'rows votes', ariaLabel: 'Votes' }, ...rows),
    el(
      'section',
      { ariaLabel: 'Refused ballots' },
      el('h3', {}, 'Refused ballots'),
      listOr('None.', refused.slice(0, MAX_LISTED).map(refusedRow)),
      ...(unlisted > 0 ? [hint(`The command lists the other ${unlisted.toLocaleString('en')} too.`)] : []),
    ),
  ];
}
