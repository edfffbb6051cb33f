import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { BUSY, NO_ANSWER, SitePage } from './support/site-page.ts';

const COMMAND = JSON.parse(readFileSync('package.json', 'utf8')).bin.pqveil;
const PANELS = { join: '1. Join the group', open: '2. Open a poll', vote: '3. Vote', recount: '4. Recount' };

async function openPolls(page: Page) {
  await page.goto('/#polls');
  return new SitePage(page, PANELS);
}

test('a visitor joins, opens a poll, votes once and recounts, as the command does', async ({
  demo,
  page,
}) => {
  const markup = '<img src=x><b>bold</b>';
  const polls = await openPolls(page);
  await page.getByLabel('Question').fill(markup);
  expect(await polls.use('open', 'Open the poll')).toContain('Join the group first');
  expect(await polls.use('join', 'Join')).toContain('You have joined');
  await page.getByLabel('Choices').fill('Tea\nTea ');
  expect(await polls.use('open', 'Open the poll')).toContain('Choice 2 reads the same');
  await page.getByLabel('Choices').fill(`${markup}\n\n${'W'.repeat(200)}`);
  expect(await polls.use('open', 'Open the poll')).toContain('Your poll is open');

  expect(await polls.use('vote', 'Vote')).toBe('Choose an answer first.');
  await page.getByRole('radio', { name: markup }).press('Space');
  await polls.button('Vote').dblclick();
  expect(await polls.outcome('vote')).toBe('Your vote is in the box.');
  await page.getByRole('radio', { name: 'WWW' }).press('Space');
  expect(await polls.use('vote', 'Vote')).toContain('your wallet sent no second ballot');
  await demo.restart();
  expect(await polls.use('vote', 'Forget my vote', 'Forget it')).toContain('has forgotten');
  expect(await polls.use('vote', 'Vote')).toContain('The ballot box refused your second vote');

  await page.getByRole('checkbox').press('Space');
  expect(await polls.use('recount', 'Recount')).toContain('8 votes from 12 members, and refused 3 ballots');
  await expect(page.getByRole('region', { name: 'Refused ballots' }).getByRole('listitem')).toHaveText([
    /Line 9 has the same tag as line 1,/,
    /Line 10 has a signature/,
    /Line 11 is damaged/,
  ]);
  const files = [];
  for (const name of ['poll.txt', 'ballots.txt']) {
    const [download] = await Promise.all([page.waitForEvent('download'), polls.start(`Download ${name}`)]);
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

test('outages, reloads and a restart make one member, one poll and one vote', async ({ demo, page }) => {
  await page.addInitScript(() => {
    if (sessionStorage.getItem('allowed')) return;
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = () => {
      IDBFactory.prototype.open = open;
      sessionStorage.setItem('allowed', 'yes');
      throw new DOMException('Blocked', 'SecurityError');
    };
  });
  const polls = await openPolls(page);

  await test.step('joining works once storage is allowed, has room, and the proxy lets it through', async () => {
    await expect(page.getByRole('alert')).toContainText('storage is full or blocked');
    await polls.start('Try again');
    const free = await polls.fillUp('wallet');
    expect(await polls.use('join', 'Join')).toContain('storage is full');
    await free();
    demo.fail('/join', 429);
    expect(await polls.use('join', 'Join')).toBe(BUSY);
    demo.fail('/join', 'lose-reply');
    expect(await polls.use('join', 'Join')).toContain('You have joined');
    await expect(page.getByText('The group has 12 members. You are one of them.')).toBeVisible();
  });

  await test.step('a poll opens once, though no listing follows', async () => {
    await page.getByLabel('Question').fill('Lunch?');
    await page.getByLabel('Choices').fill('Soup\nNo');
    demo.fail(/open$/, 503);
    expect(await polls.use('open', 'Open the poll')).toBe(BUSY);
    await page.reload();
    demo.fail(/open$/, 'lose-reply');
    await page.getByText('You are one of them.').waitFor();
    demo.fail('/group', 502);
    expect(await polls.use('open', 'Open the poll')).toBe('Your poll is open.');
    await expect(page.getByRole('alert')).toContainText('may be out of date');
    await polls.start('Refresh');
    await expect(page.getByRole('option')).toHaveText(['1. Lunch?']);
    await expect(page.getByRole('alert')).toBeHidden();
  });

  await test.step('a ticked answer outlives a reload, and its ballot counts once', async () => {
    await page.getByRole('radio', { name: 'Soup' }).press('Space');
    await page.reload();
    demo.fail(/ballots$/, 'lose-reply');
    expect(await polls.use('vote', 'Vote')).toBe(NO_ANSWER);
    for (const status of [429, 502, 503] as const) {
      demo.fail(/ballots$/, status);
      expect(await polls.use('vote', 'Send it again')).toBe(BUSY);
    }
    await expect(page.getByText('The box has not confirmed your ballot for Soup.')).toBeVisible();
    await demo.restart();
    await page.reload();
    await expect(page.getByText('You voted for Soup. The box has your ballot.')).toBeVisible();
    await expect(polls.button('Send it again')).toBeHidden();
  });

  await test.step('a recount works after its ballots or its code failed to arrive', async () => {
    demo.fail('ballots.txt', 502);
    expect(await polls.use('recount', 'Recount')).toBe(BUSY);
    const outage = demo.fail('GET /assets', 503, { times: Infinity });
    expect(await polls.use('recount', 'Recount')).toContain('could not load its code');
    outage.stop();
    expect(await polls.use('recount', 'Recount')).toContain('8 votes from 12 members, and refused 0 ballots');
    await page.getByRole('checkbox').press('Space');
    await expect(page.locator('.votes')).toBeHidden();
  });
});
