// Which contacts are members, and which lines could not be read.
import type { Unread } from '../../shared/contact-list/read.ts';
import { badge, card, el, hint, listOr } from '../dom.ts';
import { clipped, counted } from '../format.ts';

const MAX_QUOTE_LENGTH = 120;

export function resultView() {
  // It scrolls, which the keyboard can do only if it takes the focus.
  const members = el('div', { className: 'scrolls', tabIndex: 0 });
  const lines = el('div', { className: 'scrolls', tabIndex: 0 });
  const unreadCard = card(
    'Lines that could not be read',
    hint('Write each as name@example.com or Name <name@example.com>. Clear addresses in them still count.'),
    lines,
  );

  /** Without `found`, no check has finished. */
  function drawMembers(found?: string[]): void {
    const rows = (found ?? []).map((address) =>
      el('li', {}, el('div', {}, address), badge('good', 'Member')),
    );
    members.replaceChildren(listOr(found ? 'None of your contacts is a member.' : 'No result yet.', rows));
  }

  function drawUnread(unread: Unread[] = [], count = 0): void {
    unreadCard.hidden = count === 0;
    lines.replaceChildren(listOr('', unread.map(unreadRow)));
    const more = count - unread.length;
    if (more > 0) lines.append(hint(`And ${counted(more, 'more line')}.`));
  }

  function clear(): void {
    drawMembers();
    drawUnread();
  }

  clear();
  const membersCard = card(
    'Members among them',
    hint('Found in this browser, by comparing outputs.'),
    members,
  );
  return {
    element: el('div', { className: 'stack' }, membersCard, unreadCard),
    drawMembers,
    drawUnread,
    clear,
  };
}

function unreadRow({ line, text, reason }: Unread): HTMLLIElement {
  const quote = clipped(text, MAX_QUOTE_LENGTH);
  return el('li', {}, el('div', {}, `Line ${line}: `, el('q', {}, quote)), badge('warn', reason));
}
