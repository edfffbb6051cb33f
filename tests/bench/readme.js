// The sizes and times in the README's table "What is in it". They are copied from docs/performance.md, so a run of
// some suites leaves the other rows as they were.

import { join } from 'node:path';
import { root } from '../../scripts/lib/paths.js';
import { resultsIn } from './page.js';
import { digits } from './report.js';

export const README = join(root, 'README.md');

const size = (bytes) => {
  const count = Number(bytes.replaceAll(',', ''));
  return count < 1000 ? `${count} bytes` : `${digits(count / 1000, 3)} kB`;
};
const milliseconds = (time) => time.split(' (')[0];
const linking = (module) => `| [\`pqveil/${module}\`]`;

const row = (suite, subject, item, rest) => ({ start: linking(suite), suite, subject, item, ...rest });

/**
 * A README row begins with `start`. It shows the size `item` of one subject of a suite, with `of` after it, and the
 * subject's time to verify. One whose subject has no such time keeps the words in its last cell.
 */
export const ROWS = [
  row('blind', 'mayo1-fast', 'token'),
  row('credential', 'uov-fast, two bounds and a rate tag', 'showing', {
    of: 'with two bounds and a rate limit',
  }),
  row('ring', 'ring of 1,024, fast', 'signature', { of: 'for 1,024 members' }),
  row('linkable', '1,024 members, fast', 'signature', { of: 'for 1,024 members' }),
  row('sign', 'fast', 'signature'),
  row('mayo', 'mayo1', 'signature'),
  row('picnic', 'picnic-l1-fs', 'signature', { of: 'for `picnic-l1-fs`' }),
  row('kkw', 'kkw1-fast', 'signature', { of: 'for `kkw1-fast`' }),
  row('oprf', 'aes, one cold query', 'traffic', { of: 'for one query' }),
  row('circuit', 'SHA-256, vole, fast', 'proof', { start: linking('proof'), of: 'for one SHA-256 block' }),
  row('proof', 'shake256, fast', 'proof', { start: '| | a proof of knowing a SHAKE256 preimage' }),
  row('threshold', 'one signature', 'sent', { of: 'from each party' }),
  row('mpc', 'f2f3, batch of 4,096', 'traffic', { of: 'for each input of a large batch' }),
];

const cellsOf = (line) =>
  line
    .split('|')
    .slice(1, -1)
    .map((cell) => cell.trim());

/** The size and the time of a row, from the first table of its suite. */
function figuresOf(page, { suite, subject, item, of }) {
  const lines = resultsIn(page, suite).split('\n');
  const [header, ...rows] = lines.filter((line) => line.startsWith('|')).map(cellsOf);
  if (!header) return ['not measured', 'not measured'];
  const cells = rows.find(([name]) => name === `**${subject}**`);
  const [bytes, time] = [`${item}, bytes`, 'verify'].map((column) => cells?.[header.indexOf(column)]);
  if (!bytes) throw new Error(`The table of the suite ${suite} has no ${item} for "${subject}".`);
  return [of ? `${size(bytes)} ${of}` : size(bytes), time && milliseconds(time)];
}

/** `readme`, with the figures of the performance `page` in the last two cells of each row. */
export function withFigures(readme, page) {
  const lines = readme.split('\n');
  const heading = lines.indexOf('## What is in it');
  for (const each of ROWS) {
    const at = lines.findIndex((line, index) => index > heading && line.startsWith(each.start));
    if (at < 0) throw new Error(`The README needs a row that begins with "${each.start}".`);
    const [bytes, time] = figuresOf(page, each);
    const cells = lines[at].split('|');
    cells.splice(-3, 2, ` ${bytes} `, time ? ` ${time} ` : cells.at(-2));
    lines[at] = cells.join('|');
  }
  return lines.join('\n');
}
