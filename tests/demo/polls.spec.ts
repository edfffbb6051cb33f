import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { test } from './support/demo.js';
import { expectAccessible } from './support/section-page.js';

const COMMAND = JSON.parse(readFileSync('package.json', 'utf8')).bin.pqveil;
const STEPS = { Join: 1, 'Open the poll': 2, Vote: 3, 'Send it again': 3, 'Forget it': 3, Recount: 4 };

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** What a button's panel announces. It waits in the page, since `expect` polls ever more slowly. */
async function outcome(page: Page, name: keyof typeof STEPS): Promise<unknown> {
  const announced = await page.waitForFunction((step) => {
    const text = document.querySelector(`[aria-label^="${step}."] [role=status]`)?.textContent;
    return text !== 'Working…' && text;
  }, STEPS[name]);
  return announced.jsonValue();
}

async function press(page: Page, name: keyof typeof STEPS): Promise<unknown> {
  await button(page, name).press('Enter');
  return outcome(page, name);
}

/** The server gets the next such request, and the page no answer. */
const loseReply = (page: Page, path: string) =>
  page.route(`**/${path}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });

test('a visitor joins, opens a poll, votes once and recounts, as the command does', async ({
  demo,
  page,
}) => {
  const markup = '<img src=x><b>bold</b>';
  await page.goto('/#polls');
  await page.getByLabel('Question').fill(markup);
  expect(await press(page, 'Open the poll')).toContain('Join the group first');
  expect(await press(page, 'Join')).toContain('You have joined');
  await page.getByLabel('Choices').fill('Tea\nTea ');
  expect(await press(page, 'Open the poll')).toContain('Choice 2 reads the same');
  await page.getByLabel('Choices').fill(`${markup}\n\n${'W'.repeat(200)}`);
  expect(await press(page, 'Open the poll')).toContain('Your poll is open');

  expect(await press(page, 'Vote')).toBe('Choose an answer first.');
  await page.getByRole('radio', { name: markup }).press('Space');
  await button(page, 'Vote').dblclick();
  expect(await outcome(page, 'Vote')).toBe('Your vote is in the box.');
  await page.getByRole('radio', { name: 'WWW' }).press('Space');
  expect(await press(page, 'Vote')).toContain('your wallet sent no second ballot');
  await demo.restart();
  await button(page, 'Forget my vote').press('Enter');
  expect(await press(page, 'Forget it')).toContain('has forgotten');
  expect(await press(page, 'Vote')).toContain('The ballot box refused your second vote');

  await page.getByRole('checkbox').press('Space');
  expect(await press(page, 'Recount')).toContain('8 votes from 12 members, and refused 3 ballots');
  await expect(page.getByRole('region', { name: 'Refused ballots' }).getByRole('listitem')).toHaveText([
    /Line 9 has the same tag as line 1,/,
    /Line 10 has a signature/,
    /Line 11 is damaged/,
  ]);
  const files = [];
  for (const name of ['poll.txt', 'ballots.txt']) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name }).press('Enter'),
    ]);
    files.push(await download.path());
  }
  const { counts } = JSON.parse(
    String(execFileSync('node', [COMMAND, 'poll', 'tally', '--json', '--workers', '1', ...files])),
  );
  await expect(page.locator('.votes strong')).toHaveText(
    counts.map(({ votes }: { votes: number }) => new RegExp(`^${votes} vote`)),
  );
  await expect(page.locator('main img, main b')).toHaveCount(0);
  await expectAccessible(page);
});

test('lost replies, reloads and a restart make one member, one poll and one vote', async ({ demo, page }) => {
  await page.goto('/#polls');
  await loseReply(page, 'join');
  expect(await press(page, 'Join')).toContain('The server did not answer');
  await expect(page.getByText('The group has 12 members. You are one of them.')).toBeVisible();
  await page.getByLabel('Question').fill('Lunch?');
  await loseReply(page, 'open');
  expect(await press(page, 'Open the poll')).toContain('The server did not answer');
  await page.reload();
  expect(await press(page, 'Open the poll')).toContain('Your poll is open');
  await expect(page.getByRole('option')).toHaveText(['1. Lunch?']);

  await page.getByRole('radio', { name: 'No' }).press('Space');
  await loseReply(page, 'ballots');
  expect(await press(page, 'Vote')).toContain('The server did not answer');
  await page.route('**/ballots', (route) => route.fulfill({ status: 502, body: 'Bad gateway' }), {
    times: 1,
  });
  expect(await press(page, 'Send it again')).toContain('The server is busy');
  await expect(page.getByText('The box has not confirmed your ballot for No.')).toBeVisible();
  await demo.restart();
  await page.reload();
  await expect(page.getByText('You voted for No. The box has your ballot.')).toBeVisible();
  await expect(button(page, 'Send it again')).toBeHidden();
  expect(await press(page, 'Recount')).toContain('8 votes from 12 members, and refused 0 ballots');
});
