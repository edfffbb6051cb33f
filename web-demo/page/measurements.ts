import { card, el, hint } from './dom.ts';
import { formatBytes, formatMilliseconds } from './format.ts';

export interface Measurement {
  milliseconds: number;
  /** The size of what the step made. */
  bytes?: number;
}

/** A card with each step's latest size and time. */
export function measurementsCard<Step extends string>(steps: Record<Step, { name: string; detail: string }>) {
  const latest = new Map<Step, Measurement>();
  const body = el('tbody');

  function row(step: Step): HTMLElement {
    const { name, detail } = steps[step];
    const { bytes, milliseconds } = latest.get(step) ?? {};
    return el(
      'tr',
      {},
      el('th', { scope: 'row' }, name, el('small', {}, detail)),
      el('td', {}, bytes === undefined ? '–' : formatBytes(bytes)),
      el('td', {}, milliseconds === undefined ? '–' : formatMilliseconds(milliseconds)),
    );
  }

  function draw(): void {
    body.replaceChildren(...(Object.keys(steps) as Step[]).map(row));
  }

  draw();
  const headings = ['Step', 'Size', 'Time'].map((text) => el('th', { scope: 'col' }, text));
  const table = el('table', {}, el('thead', {}, el('tr', {}, ...headings)), body);
  return {
    element: card('Sizes and timings', table, hint('Single runs, so first calls are slow.')),
    record(step: Step, measurement: Measurement): void {
      latest.set(step, measurement);
      draw();
    },
    clear(...cleared: Step[]): void {
      for (const step of cleared) latest.delete(step);
      draw();
    },
  };
}
