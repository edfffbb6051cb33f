// Which contacts are members, and which lines could not be read.
import type { Unread } from '../../shared/contact-list/read.js';
import { badge, card, el, hint, listOr } from '../dom.js';
import { counted } from '../format.js';

const MAX_UNREAD_SHOWN = 100;
const MAX_QUOTE_LENGTH = 120;

export function resultView() {
  // It scrolls, which the keyboard can do only if it takes the focus.
  const members = el('div', { className: 'scrolls', tabIndex: 0 });
  const lines = el('div');

  /** Without `found`, no check has finished. */
  function drawMembers(found?: string[]): void {
    const rows = (found ?? []).map((address) =>
      el('li', {}, el('div', {}, address), badge('good', 'Member')),
    );
    members.replaceChildren(listOr(found ? 'None of your contacts is a member.' : 'No result yet.', rows));
  }

  function drawUnread(unread: Unread[]): void {
    lines.replaceChildren(listOr('None.', unread.slice(0, MAX_UNREAD_SHOWN).map(unreadRow)));
    const more = unread.length - MAX_UNREAD_SHOWN;
    if (more > 0) lines.append(hint(`And ${counted(more, 'more line')}.`));
  }

  drawMembers();
  drawUnread([]);
  return {
    members: card('Members among them', hint('Found in this browser, by comparing outputs.'), members),
    unread: card(
      'Lines that could not be read',
      hint('Write each as name@example.com or Name <name@example.com>. Clear addresses in them still count.'),
      lines,
    ),
    drawMembers,
    drawUnread,
  };
}

function unreadRow({ line, text, reason }: Unread): HTMLLIElement {
  const quote = text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;
  return el('li', {}, el('div', {}, `Line ${line}: `, el('q', {}, quote)), badge('warn', reason));
}
