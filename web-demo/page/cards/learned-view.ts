import type { Answer, Fact } from '../../shared/cards.ts';
import { el, hint } from '../dom.ts';
import { saved } from '../forms/saved.ts';
import { plainFact } from './plain-facts.ts';

type Learned = Pick<Answer, 'at' | 'learned'>;

export const formatTime = (at: number) =>
  new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'short' });

function row({ text, value }: Fact): HTMLElement {
  return el('li', {}, plainFact(text), ...(value === undefined ? [] : [' ', el('code', {}, value)]));
}

/** What a party learned the last time that it was told anything. Only this browser keeps it, under `name`. */
export function learnedView(title: string, name: string) {
  const store = saved<Learned>(name);
  const body = el('div');

  function draw(): void {
    const last = store.read();
    if (!last) body.replaceChildren(hint('Nothing is on record in this browser.'));
    else
      body.replaceChildren(
        hint(formatTime(last.at)),
        el('ul', { className: 'facts' }, ...last.learned.map(row)),
      );
  }

  store.follow(draw);
  draw();
  return {
    element: el('section', { className: 'learned', ariaLabel: title }, el('h3', {}, title), body),
    record({ at, learned }: Learned): void {
      store.write({ at, learned });
      draw();
    },
  };
}
