// Keeps the benchmark in step with the package: every case runs and every target names something measured.
// Nothing here asserts a time.

import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { median, timeOnce } from './measure.js';
import { targetTable } from './report.js';

for (const file of readdirSync(new URL('suites', import.meta.url))) {
  const { subjects } = await import(new URL(`suites/${file}`, import.meta.url).href);

  describe(file, () => {
    test.each(subjects.filter(({ ours }) => ours))('$name', async ({ create, targets = {} }) => {
      const { operations, sizes = {} } = await create();
      for (const operation of Object.values(operations)) await timeOnce(operation);
      expect(Object.keys(operations)).toEqual(expect.arrayContaining(Object.keys(targets.time ?? {})));
      const items = Object.keys(targets.size ?? {}).flatMap((sum) => sum.split(' + '));
      expect(Object.keys(sizes)).toEqual(expect.arrayContaining(items));
    });
  });
}

test('the median orders by value and ignores an outlier', () => {
  expect(median([10, 9, 1000])).toBe(10);
  expect(median([4, 1, 2, 1000])).toBe(3);
});

test('a target is met or missed in Y, not in milliseconds', () => {
  const subjects = [{ name: 'scheme', targets: { time: { verify: 2 } } }];
  const run = (y) => ({ runtime: 'runtime', y, rows: [{ name: 'scheme', times: { verify: 6 } }] });
  expect(targetTable(subjects, [run(4), run(2)], new Map())).toContain(
    '| 2 Y | 1.5 Y, met | 3 Y, **missed** |',
  );
});
