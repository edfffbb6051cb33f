// A page recounts a poll from Node, in Web Workers that its bundler found.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { Poll, tally } from 'pqveil/linkable/poll';
import { test } from '../../support/browser/harness.js';

const fixture = readFileSync(new URL('../../compat/v2/poll.json', import.meta.url), 'utf8');
const { file, ballots }: { file: string; ballots: string } = JSON.parse(fixture).text;
const input = { file, ballots: `${ballots.repeat(4)}cut` };

test('pqveil/linkable/poll: a page counts as Node does, and fetches the module once', async ({
  page,
  server,
}) => {
  let workers = 0;
  page.on('worker', () => workers++);
  await page.goto('/');
  const result = await page.evaluate(async ({ file, ballots }) => {
    const { Poll, tally } = window.harness.poll;
    return tally({ poll: await Poll.fromText(file), ballots: new Blob([ballots]), workers: 2 });
  }, input);
  expect(result).toEqual(await tally({ poll: await Poll.fromText(file), ballots: input.ballots }));
  expect([result.counted, result.refused.length, workers, server.wasmRequests.length]).toEqual([2, 7, 2, 1]);
  await expect.poll(() => page.workers()).toEqual([]);
});

test('pqveil/linkable/poll: a CSP that forbids workers is named', async ({ page, server }) => {
  server.csp += "; worker-src 'none'";
  await page.goto('/');
  const failure = await page.evaluate(async ({ file, ballots }) => {
    const { Poll, tally } = window.harness.poll;
    return window.harness.failureOf(tally({ poll: await Poll.fromText(file), ballots }));
  }, input);
  expect(failure).toEqual({ code: 'worker-failed', message: expect.stringContaining('worker-src') });
});
