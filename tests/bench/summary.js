// A suite's part of docs/performance.md. readme.js reads its first table.

import { columnsOf, digits, inBothUnits, rowOf, table, whole } from './report.js';

const kilobytes = (bytes) => whole(Math.round(bytes / 1000));
const folded = (title, content) => `<details><summary>${title}</summary>\n\n${content}\n\n</details>`;

/**
 * The first run's table with the sizes, then the other runs and the floors folded away, and how all were measured.
 * @param {{ downloads: { of: string, bytes: number, gzipped: number }[] }} results
 */
export function summary({ summarySizes }, { setting, runs, memory, hashing, downloads }) {
  const [first, ...others] = runs;
  const operations = columnsOf(first.rows.map(({ times }) => times));
  const label = (name) => (memory.has(name) ? `**${name}**` : name);
  const timeCells = (times, y) => operations.map((each) => (times[each] ? inBothUnits(times[each], y) : ''));
  const timesOnly = ({ rows, y }) =>
    table(
      ['scheme', ...operations],
      rows.map(({ name, times }) => [label(name), ...timeCells(times, y)]),
    );

  const main = table(
    [
      'scheme',
      ...summarySizes.map((item) => (item === 'rounds' ? item : `${item}, bytes`)),
      ...operations,
      'memory, MiB',
    ],
    first.rows.map(({ name, sizes, times }) => [
      label(name),
      ...summarySizes.map((item) => (item in sizes ? whole(sizes[item]) : '')),
      ...timeCells(times, first.y),
      memory.has(name) ? digits(memory.get(name) / 2 ** 20, 2) : '',
    ]),
  );
  const floors = [...hashing]
    .map(([name, shares]) => {
      const { times } = rowOf(first, name);
      return {
        name,
        times: Object.fromEntries(operations.map((each) => [each, times[each] * shares[each]])),
      };
    })
    .filter(({ times }) => Object.values(times).some(Boolean));
  const notes = [
    `Times: ${runs.map(({ runtime, y }) => `${runtime} (Y = ${digits(y, 3)} ms)`).join(' and ')}.`,
    `Machine: ${setting}`,
    ...downloads.map(
      ({ of, bytes, gzipped }) =>
        `Download of ${of}: ${kilobytes(bytes)} kB, or ${kilobytes(gzipped)} kB gzipped.`,
    ),
  ];
  return [
    main,
    ...others.map((run) => folded(`In ${run.runtime}`, timesOnly(run))),
    ...(floors.length > 0 ? [folded('Floors', timesOnly({ rows: floors, y: first.y }))] : []),
    notes.map((note) => `- ${note}`).join('\n'),
  ].join('\n\n');
}
