// Keeps the server's benchmark in step with the package. Nothing here asserts a time.

import { expect, test } from 'vitest';
import { measureMemory, measureRates } from './measure.js';
import { memoryTable, rateTables } from './report.js';

test('every target names cases that run', async () => {
  const rounds = await measureRates('mayo1-fast', { rounds: 1, tokensPerRound: 2 });
  expect(rateTables({ rounds }).match(/\| \d+\.\d\d, /g)).toHaveLength(4);
});

test('memory is sampled after each step', async () => {
  const samples = await measureMemory('uov-fast', { steps: 2, tokensPerStep: 2 });
  expect(memoryTable(samples)).toMatch(/\| 2 \| [\d.]+ \| [\d.]+ \|\n\| 4 \| /);
});
