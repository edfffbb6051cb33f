import type { Fact } from '../../shared/cards.js';
import { el, hint } from '../dom.js';

export const formatTime = (at: number) =>
  new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });

function row({ text, value }: Fact): HTMLElement {
  return el('li', {}, text, ...(value === undefined ? [] : [' ', el('code', {}, value)]));
}

/** What a party learned the last time that it was told anything. */
export function learnedView(title: string) {
  const body = el('div');
  return {
    element: el('section', { className: 'learned', ariaLabel: title }, el('h3', {}, title), body),
    draw(last: { at: number; learned: Fact[] } | undefined): void {
      if (!last) body.replaceChildren(hint('Nothing yet.'));
      else
        body.replaceChildren(
          hint(formatTime(last.at)),
          el('ul', { className: 'facts' }, ...last.learned.map(row)),
        );
    },
  };
}
