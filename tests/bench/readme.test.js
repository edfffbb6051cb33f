// Holds the README's figures to the tables of docs/performance.md.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAGE, withResults } from './page.js';
import { README, withFigures } from './readme.js';
import { summary } from './summary.js';

const [readme, page] = [README, PAGE].map((file) => readFileSync(file, 'utf8'));

/** The page after a run of the suite `sign` alone, with one subject. */
function afterRun(name) {
  const rows = [{ name, sizes: { signature: 98_765 }, times: { sign: 1, verify: 432.1 } }];
  const runs = [{ runtime: 'Node', y: 2, rows }];
  const results = { setting: '', runs, memory: new Map([[name, 1]]), hashing: new Map(), downloads: [] };
  return withResults(page, 'sign', summary({ summarySizes: ['signature'] }, results));
}

test("the README's sizes and times are those of the tables", () => {
  expect(readme).toBe(withFigures(readme, page));
});

test('a run of one suite changes its row and no other line', () => {
  const before = readme.split('\n');
  const changed = withFigures(readme, afterRun('fast'))
    .split('\n')
    .filter((line, at) => line !== before[at]);
  expect(changed).toEqual([expect.stringMatching(/^\| \[`pqveil\/sign`.* \| 98\.8 kB \| 432 ms \|$/)]);
});

test('a table that lacks the subject of a row is refused', () => {
  expect(() => withFigures(readme, afterRun('renamed'))).toThrow('no signature for "fast"');
});

test('each download has one figure', () => {
  const downloads = page.match(/^- Download of [^:]+/gm);
  expect(downloads).toEqual([...new Set(downloads)]);
});
