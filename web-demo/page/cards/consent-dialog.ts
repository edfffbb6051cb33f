// The wallet's question to the visitor. The list is the wallet's own description of the site's policy.
import type { ShowingQuestion } from 'pqveil/wallet';
import { el, hint } from '../dom.ts';
import { counted } from '../format.ts';
import { ask } from '../forms/dialog.ts';
import { plainFact } from './plain-facts.ts';
import { obstacleSentence } from './sentences.ts';

export interface Asker {
  /** Such as "the forum". */
  site: string;
  /** What the request holds beside the card's proof, which the wallet cannot know. */
  besides?: string;
}

function notes({ isRetry, left, obstacle }: ShowingQuestion, { besides }: Asker): HTMLElement[] {
  const sent = besides ? [el('p', { className: 'notice plain' }, besides)] : [];
  if (obstacle) {
    const text = `${obstacleSentence(obstacle)} The site is not told why you leave.`;
    return [el('p', { className: 'notice bad' }, text), ...sent];
  }
  return [
    hint('It learns nothing else from your card.'),
    ...sent,
    ...(left === undefined || isRetry ? [] : [hint(`This leaves ${counted(left - 1, 'post')} for today.`)]),
  ];
}

/** Says whether the visitor agreed. Escape declines. */
export function askConsent(question: ShowingQuestion, asker: Asker): Promise<boolean> {
  const { origin, learns, obstacle, signal } = question;
  const terms = [
    el('p', {}, `The site at ${origin} ${obstacle ? 'asks to' : 'will'} learn:`),
    el('ul', { className: 'facts' }, ...learns.map(({ text }) => el('li', {}, plainFact(text)))),
    ...notes(question, asker),
  ];
  return obstacle
    ? ask({ title: `Your card cannot be shown to ${asker.site}`, terms, no: 'Close', signal })
    : ask({ title: `Show your card to ${asker.site}?`, terms, no: 'Decline', yes: 'Show my card', signal });
}
