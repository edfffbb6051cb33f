// Keeps the gateway's benchmark in step with the command. Nothing here asserts a time.

import { expect, test } from 'vitest';
import { benchGateway } from './index.js';

test('memory is sampled after each step', async () => {
  const [, tables] = await benchGateway({ memory: true, requests: 2 });
  expect(tables).toMatch(/\| 1 \| [\d.]+ \|\n\| 2 \| [\d.]+ \|$/);
});
