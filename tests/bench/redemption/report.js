// The Markdown tables.

import { median } from '../measure.js';
import { table } from '../report.js';

/** A case, the case that it is held against, and the least ratio of their rates. */
const TARGETS = [
  ['HTTP, no pool', 'verify', 0.8],
  ['HTTP, 1 worker', 'verify', 0.8],
  ['pool, 2 workers', 'pool, 1 worker', 1.7],
  ['HTTP, 2 workers', 'HTTP, 1 worker', 1.7],
];

/** @param {Record<string, Record<string, number>[]>} results Each scheme's rounds. */
export function rateTables(results, targets = TARGETS) {
  const [schemes, runs] = [Object.keys(results), Object.values(results)];
  const rates = Object.keys(runs[0][0]).map((name) => [
    name,
    ...runs.map((rounds) => Math.round(median(rounds.map((round) => round[name])))),
  ]);
  const ratios = targets.map(([name, base, least]) => [
    `${name} / ${base}`,
    least,
    ...runs.map((rounds) => {
      const ratio = median(rounds.map((round) => round[name] / round[base]));
      return `${ratio.toFixed(2)}, ${ratio >= least ? 'met' : '**missed**'}`;
    }),
  ]);
  return `${table(['tokens a second', ...schemes], rates)}\n\n${table(['ratio', 'target', ...schemes], ratios)}`;
}

export function memoryTable(samples) {
  const mebibytes = (bytes) => (bytes / 2 ** 20).toFixed(1);
  return table(
    ['redemptions', 'resident MiB', "main thread's heap, MiB"],
    samples.map(({ redemptions, rss, heapUsed }) => [
      redemptions.toLocaleString('en-US'),
      mebibytes(rss),
      mebibytes(heapUsed),
    ]),
  );
}
