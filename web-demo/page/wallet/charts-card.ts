import type { BlindScheme } from 'pqveil/blind';
import { card, el, hint } from '../dom.js';
import { counted, formatBytes, formatMilliseconds } from '../format.js';
import type { Outcome, Run } from '../tasks.js';
import { barChart } from './bar-chart.js';
import type { Figures } from './measure-worker.js';
import { SCHEMES } from './schemes.js';

const NAMES = Object.keys(SCHEMES) as BlindScheme[];

const CHARTS: [figure: keyof Figures, title: string, format: (value: number) => string][] = [
  ['token', 'Size of a token', formatBytes],
  ['issuance', 'Size of a request and its response', formatBytes],
  ['key', 'Size of the public key', formatBytes],
  ['obtain', 'Time to request, issue and finalize', formatMilliseconds],
  ['show', 'Time to show', formatMilliseconds],
  ['verify', 'Time to verify', formatMilliseconds],
];

function ask(worker: Worker, scheme: BlindScheme): Promise<Figures> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (typeof data === 'string' ? reject(new Error(data)) : resolve(data));
    worker.onerror = () => reject(new Error('The measuring worker did not load. Try again.'));
    worker.postMessage(scheme);
  });
}

export function chartsCard(run: Run) {
  const charts = el('div', { className: 'charts' });

  function draw(measured: Map<BlindScheme, Figures>): void {
    const bars = (figure: keyof Figures) =>
      NAMES.map((scheme) => ({
        label: [scheme, ...(SCHEMES[scheme]?.isExperimental ? [' ', el('small', {}, 'experimental')] : [])],
        value: measured.get(scheme)?.[figure],
      }));
    charts.replaceChildren(...CHARTS.map(([figure, title, format]) => barChart(title, bars(figure), format)));
  }

  async function measure(): Promise<Outcome> {
    const worker = new Worker(new URL('./measure-worker.ts', import.meta.url), { type: 'module' });
    const measured = new Map<BlindScheme, Figures>();
    try {
      for (const scheme of NAMES) {
        draw(measured);
        measured.set(scheme, await ask(worker, scheme));
      }
      draw(measured);
    } finally {
      worker.terminate();
    }
    return ['good', `Measured ${counted(NAMES.length, 'scheme')}.`];
  }

  return card(
    'Sizes and times',
    hint('Each scheme runs in your browser, with no network. Times are medians of three. Shorter is better.'),
    el(
      'div',
      { className: 'actions' },
      el('button', { onclick: () => run(measure) }, 'Measure on this device'),
    ),
    charts,
  );
}
