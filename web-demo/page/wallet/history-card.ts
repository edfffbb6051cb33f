import type { HistoryEntry, ShownEntry } from 'pqveil/wallet';
import { badge, card, el, hint, listOr, type Tone } from '../dom.ts';
import { counted, formatBytes, formatMilliseconds, formatTime } from '../format.ts';
import { nounOf } from './holdings.ts';

const LATEST = 3;

const OUTCOMES: Record<ShownEntry['outcome'], [Tone, string]> = {
  accepted: ['plain', '−1'],
  refused: ['bad', 'Refused'],
  unconfirmed: ['warn', 'Unconfirmed'],
  'put-back': ['plain', 'Put back'],
};

export function historyCard() {
  const [latest, earlier, summary] = [el('div'), el('div'), el('summary')];
  const more = el('details', {}, summary, earlier);
  return {
    element: card('History', latest, more),
    draw(entries: HistoryEntry[]): void {
      const rows = entries.map(row);
      latest.replaceChildren(listOr('Nothing yet. Top up to begin.', rows.slice(0, LATEST)));
      more.hidden = rows.length <= LATEST;
      summary.textContent = `${rows.length - LATEST} earlier`;
      earlier.replaceChildren(listOr('', rows.slice(LATEST)));
    },
  };
}

function row(entry: HistoryEntry): HTMLLIElement {
  const noun = nounOf(entry.issuer);
  const milliseconds = Object.values(entry.milliseconds).reduce((sum, each) => sum + each);
  const [title, bytes, mark] =
    entry.type === 'issued'
      ? [
          `Received ${counted(entry.count, noun)}`,
          entry.issuerSaw.requestBytes + entry.issuerSaw.responseBytes,
          badge('good', `+${entry.count}`),
        ]
      : [
          `${entry.outcome === 'accepted' ? 'Spent' : 'Sent'} a ${noun}`,
          entry.siteSaw.tokenBytes,
          badge(...OUTCOMES[entry.outcome]),
        ];
  // The wallet prepares some proofs while it is idle.
  const time = milliseconds > 0 ? formatMilliseconds(milliseconds) : 'proved ahead';
  const detail = [formatTime(entry.at), formatBytes(bytes), time];
  return el('li', {}, el('div', {}, title, hint(detail.join(' · '))), mark);
}
