// Charts of each blind scheme's sizes and times, measured on the visitor's device.
import type { BlindScheme } from 'pqveil/blind';
import { el, hint, lede } from '../dom.ts';
import { counted, formatBytes, formatMilliseconds } from '../format.ts';
import { actions, type Outcome, panel, submitButton, type Wait } from '../forms/panel.ts';
import { NO_CODE, Problem } from '../forms/problems.ts';
import { saved } from '../forms/saved.ts';
import { inWorker } from '../in-worker.ts';
import { barChart } from './bar-chart.ts';
import type { Figures } from './measure-worker.ts';
import { SCHEMES } from './schemes.ts';
import './speed.css';

type Measured = Partial<Record<BlindScheme, Figures>>;

const INTRODUCTION =
  'Your wallet’s tokens use the first of these schemes. The others trade size, time and strength.';

const NAMES = Object.keys(SCHEMES) as BlindScheme[];

const CHARTS: [figure: keyof Figures, title: string, format: (value: number) => string][] = [
  ['token', 'Size of a token', formatBytes],
  ['issuance', 'Size of a request and its response', formatBytes],
  ['key', 'Size of the public key', formatBytes],
  ['obtain', 'Time to request, issue and finalize', formatMilliseconds],
  ['show', 'Time to show', formatMilliseconds],
  ['verify', 'Time to verify', formatMilliseconds],
];

export async function mount(root: HTMLElement): Promise<void> {
  const last = saved<Measured>('speed/figures');
  const charts = el('div', { className: 'charts' });

  function draw(measured: Measured): void {
    const bars = (figure: keyof Figures) =>
      NAMES.map((scheme) => ({
        label: [scheme, ...(SCHEMES[scheme]?.isExperimental ? [' ', el('small', {}, 'experimental')] : [])],
        value: measured[scheme]?.[figure],
      }));
    charts.replaceChildren(...CHARTS.map(([figure, title, format]) => barChart(title, bars(figure), format)));
  }

  async function measure({ signal, progress }: Wait): Promise<Outcome> {
    const worker = new Worker(new URL('./measure-worker.ts', import.meta.url), { type: 'module' });
    const measured: Measured = {};
    let done = 0;
    const announce = () => progress(`Measuring ${NAMES[done]}…`, done, NAMES.length);
    announce();
    await inWorker<Figures | undefined, void>(worker, NAMES, signal, (figures, finish) => {
      if (!figures) throw new Problem(NO_CODE);
      measured[NAMES[done++] as BlindScheme] = figures;
      draw(measured);
      if (done < NAMES.length) announce();
      else finish();
    });
    last.write(measured);
    return ['good', `Measured ${counted(NAMES.length, 'scheme')}.`];
  }

  const { element } = panel({
    title: 'Sizes and times',
    controls: [
      hint('Each scheme runs in your browser. Times are medians of three. Shorter is better.'),
      actions(submitButton('Measure on this device')),
    ],
    results: [charts],
    submit: measure,
    patience: Infinity,
  });
  draw(last.read() ?? {});
  root.append(lede(INTRODUCTION), element);
}
