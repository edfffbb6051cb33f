// Keeps the benchmark in step with the package: every case runs and every target names something measured.
// Nothing here asserts a time.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { measure, median, timeOnce } from './measure.js';
import { PAGE, withResults, withSection } from './page.js';
import { ROWS } from './readme.js';
import { targetTable } from './report.js';
import { importSuite, SUITES } from './suites.js';
import { summary } from './summary.js';

for (const suite of SUITES.keys()) {
  const { subjects, summarySizes } = await importSuite(suite);

  describe(suite, () => {
    test.each(subjects.filter(({ ours, isSlow }) => ours && !isSlow))(
      '$name',
      async ({ create, targets = {} }) => {
        const { operations, sizes = {} } = await create({ mostItems: 2 });
        for (const operation of Object.values(operations)) await timeOnce(operation);
        const timed = Object.keys(targets.time ?? {}).flatMap((sum) => sum.split(', '));
        expect(Object.keys(operations)).toEqual(expect.arrayContaining(timed));
        const items = Object.keys(targets.size ?? {}).flatMap((sum) => sum.split(' + '));
        expect(Object.keys(sizes)).toEqual(expect.arrayContaining([...items, ...summarySizes]));
        if (targets.growth) expect(subjects.map(({ name }) => name)).toContain(targets.growth.from);
      },
    );

    test.each(ROWS.filter((row) => row.suite === suite))('measures $subject for the README', (row) => {
      expect(subjects.map(({ name }) => name)).toContain(row.subject);
      expect(summarySizes).toContain(row.item);
    });

    test('has a region in the performance page', () => {
      expect(withResults(readFileSync(PAGE, 'utf8'), suite, 'fresh')).toContain('\nfresh\n');
    });
  });
}

test('the median orders by value and ignores an outlier', () => {
  expect(median([10, 9, 1000])).toBe(10);
  expect(median([4, 1, 2, 1000])).toBe(3);
});

test('a long case has no warm-up, and sits most rounds out', async () => {
  let runs = 0;
  const run = () => new Promise((resolve) => setTimeout(resolve, 20, runs++));
  const create = () => ({ operations: { batch: { run, isLong: true } } });
  await measure({ subjects: [{ name: 'scheme', ours: true, create }] }, { rounds: 20, sampleY: () => [1] });
  expect(runs).toBe(3);
});

test('a target is met or missed in Y, not in milliseconds', () => {
  const subjects = [{ name: 'scheme', targets: { time: { verify: 2 } } }];
  const run = (y) => ({ runtime: 'runtime', y, rows: [{ name: 'scheme', times: { verify: 6 } }] });
  expect(targetTable(subjects, [run(4), run(2)], new Map())).toContain(
    '| 2 Y | 1.5 Y, met | 3 Y, **missed** |',
  );
});

test('growth is measured against the smaller subject', () => {
  const subjects = [{ name: 'small' }, { name: 'large', targets: { growth: { from: 'small', factor: 10 } } }];
  const rows = [
    { name: 'small', times: { sign: 2 } },
    { name: 'large', times: { sign: 22 } },
  ];
  const text = targetTable(
    subjects,
    [{ runtime: 'runtime', y: 1, rows }],
    new Map([
      ['small', 2],
      ['large', 6],
    ]),
  );
  expect(text).toContain('sign, over small | 10 × | 11 ×, **missed** |');
  expect(text).toContain('over small | 10 × | 3 ×, met |');
});

test('a summary gives each runtime in milliseconds and in its own Y, and the floors', () => {
  const row = (name) => ({ name, sizes: { token: 1234 }, times: { verify: 6 } });
  const runs = [
    { runtime: 'first', y: 4, rows: [row('ours'), row('peer')] },
    { runtime: 'second', y: 2, rows: [row('ours')] },
  ];
  const results = {
    setting: '',
    runs,
    memory: new Map([['ours', 2 ** 21]]),
    hashing: new Map([['ours', { verify: 0.5 }]]),
    downloads: [],
  };
  const text = summary({ summarySizes: ['token'] }, results);
  const [main, second, floors] = text.split('<details>');
  expect(main).toContain('| **ours** | 1,234 | 6 ms (1.5 Y) | 2 |\n| peer | 1,234 | 6 ms (1.5 Y) |  |');
  expect(second).toContain('| **ours** | 6 ms (3 Y) |\n\n');
  expect(floors).toContain('| **ours** | 3 ms (0.75 Y) |\n\n');
});

test('writing a region leaves the rest of the page alone', () => {
  const page = (content) => `before\n<!-- bench:a -->\n\n${content}\n\n<!-- /bench:a -->\nafter`;
  expect(withResults(page('old'), 'a', 'new $&')).toBe(page('new $&'));
  expect(() => withResults(page('old'), 'b', 'new')).toThrow('<!-- bench:b -->');
});

test('a new suite gets one section, at the end of the page', () => {
  const page = withResults(withSection('before\n', 'a', 'Title'), 'a', 'new');
  expect(page).toBe('before\n\n## Title\n\n<!-- bench:a -->\n\nnew\n\n<!-- /bench:a -->\n');
  expect(withSection(page, 'a', 'Title')).toBe(page);
});
