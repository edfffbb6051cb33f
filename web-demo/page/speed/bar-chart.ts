import { el } from '../dom.ts';

export interface Bar {
  label: (Node | string)[];
  value: number | undefined;
}

/** A bar chart that is also a table, so a screen reader gets every figure. Bars start at zero. */
export function barChart(title: string, bars: Bar[], format: (value: number) => string): HTMLElement {
  const longest = Math.max(...bars.map(({ value }) => value ?? 0));
  const rows = bars.map(({ label, value }) => {
    const bar = el('span', { className: 'bar' });
    // The CSP forbids style attributes, but not the CSSOM.
    bar.style.setProperty('--share', `${value ? (100 * value) / longest : 0}%`);
    const figure = value === undefined ? '–' : format(value);
    return el('tr', {}, el('th', { scope: 'row' }, ...label), el('td', {}, figure, bar));
  });
  return el('table', { className: 'chart' }, el('caption', {}, title), el('tbody', {}, ...rows));
}
