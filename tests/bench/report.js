// The Markdown tables.

export const digits = (value, most) => value.toLocaleString('en-US', { maximumSignificantDigits: most });
export const whole = (value) => value.toLocaleString('en-US');
export const columnsOf = (records) => [...new Set(records.flatMap(Object.keys))];
export const rowOf = (run, name) => run.rows.find((row) => row.name === name);
export const total = (files, field) => files.reduce((sum, file) => sum + file[field], 0);

/** A time in both units. `y` is Y in milliseconds. */
export const inBothUnits = (ms, y) => `${digits(ms, 3)} ms (${digits(ms / y, 3)} Y)`;

export function table(header, rows) {
  const rule = header.map((_, column) => (column === 0 ? '---' : '--:'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** A row for each subject, and a column for each key of its `field`. */
function grid(corner, rows, field, format) {
  const columns = columnsOf(rows.map((row) => row[field]));
  const cells = (record) => columns.map((column) => (column in record ? format(record[column]) : ''));
  return table(
    [corner, ...columns],
    rows.map((row) => [row.name, ...cells(row[field])]),
  );
}

export function timeTable({ y, rows }) {
  return grid('median', rows, 'times', (ms) => inBothUnits(ms, y));
}

export function sizeTable({ rows }) {
  return grid(
    'bytes',
    rows.filter(({ sizes }) => Object.keys(sizes).length > 0),
    'sizes',
    whole,
  );
}

/** @param {Map<string, number>} memory Bytes, by subject. */
export function memoryTable(memory) {
  const rows = [...memory].map(([name, bytes]) => [name, digits(bytes / 2 ** 20, 3)]);
  return table(['WebAssembly memory', 'MiB'], rows);
}

/** @param {{ name: string, bytes: number, gzipped: number }[]} files */
export function downloadTable(files, target) {
  const rows = [...files, { name: 'total', bytes: total(files, 'bytes'), gzipped: total(files, 'gzipped') }];
  const verdict = total(files, 'gzipped') <= target ? 'met' : '**missed**';
  const targetRows = target ? [['target', '', `${whole(target)}, ${verdict}`]] : [];
  return table(
    ['download, minified', 'bytes', 'gzipped'],
    [...rows.map(({ name, bytes, gzipped }) => [name, whole(bytes), whole(gzipped)]), ...targetRows],
  );
}

/** Each target beside what every runtime measured. */
export function targetTable(subjects, runs, memory) {
  const rows = subjects.flatMap(({ name, targets = {} }) => {
    const { time = {}, size = {}, memory: mebibytes, growth } = targets;
    const line = (what, limit, unit, read) => {
      const cells = runs.map((run) => {
        const value = read(rowOf(run, name), run);
        if (Number.isNaN(value)) return '–';
        const text = `${unit === 'bytes' ? whole(value) : digits(value, 3)} ${unit}`;
        return `${text}, ${value <= limit ? 'met' : '**missed**'}`;
      });
      return [`${name}: ${what}`, `${whole(limit)} ${unit}`, ...cells];
    };
    const growthLines = ({ from, factor }) => [
      ...Object.keys(rowOf(runs[0], name).times).map((what) =>
        line(
          `${what}, over ${from}`,
          factor,
          '×',
          (row, run) => row.times[what] / rowOf(run, from).times[what],
        ),
      ),
      line(`memory (in Node), over ${from}`, factor, '×', () => memory.get(name) / memory.get(from)),
    ];
    return [
      // A time target may name several operations, as in "request, verify".
      ...Object.entries(time).map(([what, limit]) =>
        line(what, limit, 'Y', (row, { y }) =>
          what.split(', ').reduce((sum, each) => sum + row.times[each] / y, 0),
        ),
      ),
      // A size target may name a sum, as in "request + response".
      ...Object.entries(size).map(([what, limit]) =>
        line(what, limit, 'bytes', (row) =>
          what.split(' + ').reduce((sum, item) => sum + row.sizes[item], 0),
        ),
      ),
      ...(mebibytes ? [line('memory (in Node)', mebibytes, 'MiB', () => memory.get(name) / 2 ** 20)] : []),
      ...(growth ? growthLines(growth) : []),
    ];
  });
  return table(['target', 'at most', ...runs.map(({ runtime }) => runtime)], rows);
}

/** @param {{ name: string, times: Record<string, [ms: number, y: number]> }[]} rows */
export function baselineTable(rows) {
  return grid('as stated', rows, 'times', ([ms, y]) => `${ms} ms (${y} Y)`);
}
