// A restored virtual machine repeats its random source. Each run of the program is one restoration.

import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const PROGRAM = fileURLToPath(new URL('support/restored-machine.js', import.meta.url));

async function restore(wall, steady) {
  const { stdout } = await promisify(execFile)(process.execPath, [PROGRAM, wall, steady]);
  return JSON.parse(stdout);
}

const first = await restore(1e12, 50);
const [same, later, slower] = [
  await restore(1e12, 50),
  await restore(1e12 + 1, 50),
  await restore(1e12, 50.001),
];

test.each(Object.keys(first))('%s repeats only if both clocks and the count of steps do', (step) => {
  expect(same[step]).toEqual(first[step]);
  expect(new Set([first, later, slower].flatMap((run) => run[step])).size).toBe(6);
});
