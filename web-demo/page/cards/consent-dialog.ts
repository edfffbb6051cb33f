// The wallet's question to the visitor. The list is the wallet's own description of the site's policy.
import type { ShowingQuestion } from 'pqveil/wallet';
import { el, hint } from '../dom.js';
import { counted } from '../format.js';
import { obstacleSentence } from './problems.js';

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
  const retry = 'This repeats an attempt that did not finish. The site can link the two.';
  return [
    hint('It learns nothing else from your card.'),
    ...sent,
    ...(isRetry ? [el('p', { className: 'notice warn' }, retry)] : []),
    ...(left === undefined || isRetry ? [] : [hint(`This leaves ${counted(left - 1, 'post')} for today.`)]),
  ];
}

/** Says whether the visitor agreed. Escape declines. */
export function askConsent(question: ShowingQuestion, asker: Asker): Promise<boolean> {
  const { origin, learns, obstacle, signal } = question;
  const id = crypto.randomUUID();
  const dialog = el('dialog', { className: 'card' });

  function button(text: string, answer: string, className = ''): HTMLElement {
    // The dialog may open under the pointer, between the two halves of a double click.
    const onclick = ({ detail }: MouseEvent) => detail > 1 || dialog.close(answer);
    return el('button', { className, onclick }, text);
  }

  const title = obstacle ? `Your card cannot be shown to ${asker.site}` : `Show your card to ${asker.site}?`;
  const buttons = obstacle
    ? [button('Close', 'no')]
    : [button('Decline', 'no'), button('Show my card', 'yes', 'primary')];
  dialog.setAttribute('aria-labelledby', `${id}-title`);
  dialog.setAttribute('aria-describedby', `${id}-terms`);
  dialog.append(
    // With the focus here, an Enter that is held down agrees to nothing.
    el('h2', { id: `${id}-title`, tabIndex: -1, autofocus: true }, title),
    el(
      'div',
      { id: `${id}-terms`, className: 'stack' },
      el('p', {}, `The site at ${origin} ${obstacle ? 'asks to' : 'will'} learn:`),
      el('ul', { className: 'facts' }, ...learns.map(({ text }) => el('li', {}, text))),
      ...notes(question, asker),
    ),
    el('div', { className: 'actions' }, ...buttons),
  );

  return new Promise((resolve) => {
    signal.addEventListener('abort', () => dialog.close());
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
