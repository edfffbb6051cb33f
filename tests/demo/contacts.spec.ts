import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { leaked } from '../support/browser/leaks.ts';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { SectionPage } from './support/section-page.ts';

const members = (count: number) => Array.from({ length: count }, (_, at) => `member${at + 1}@example.com`);

test('an exported list is checked without the server seeing it', async ({ demo, page }) => {
  const section = await SectionPage.open(page, 'contacts');
  const markup = '<img src=x><b>bold</b>';
  const rows = ['Name\tEmail', 'Desk\tSupport@Example.com', '', 'Shop\tsales@example.com', markup];
  const buffer = Buffer.from(
    `\uFEFF${[...rows, 'Again\tsupport@example.com', 'Taxi 202-555-0100\t'].join('\r\n')}`,
    'utf16le',
  );
  await page.getByLabel('Or choose a file').setInputFiles({ name: markup, mimeType: 'text/csv', buffer });
  await expect(section.region('Your contacts')).toContainText(markup);

  expect(await section.press('Check')).toBe(
    'Found 1 member among 2 addresses. Skipped 1 repeat. Skipped 1 contact with only a phone number. Could not read 1 line.',
  );
  await expect(section.rows('Members among them')).toHaveText([/^support@example.com/]);
  await expect(section.rows('Lines that could not be read')).toContainText([`Line 5: ${markup}`]);
  await expect(section.rows('What the server saw')).toHaveText([/2 hidden inputs/, /start of a session/]);
  await expect(page.locator('main img, main b')).toHaveCount(0);
  // The path is sent, which shows that the search can find something.
  const secrets = ['/api/contacts/oprf', 'example.com', 'support@example.com', 'sales@example.com', markup];
  expect(leaked(demo.requests, secrets)).toEqual(['/api/contacts/oprf']);
  await expectAccessible(page);

  await section.button('Use text instead').click();
  await expect(section.rows('Members among them')).toHaveCount(0);
  await expect(section.rows('Lines that could not be read')).toHaveCount(0);
  await expect(section.status).toBeEmpty();
  await expect(section.box('Contact list')).toHaveValue(/^Help desk/);
});

test('a long list has a limit, shows progress and can be cancelled', async ({ demo, page }) => {
  const section = await SectionPage.open(page, 'contacts');
  await section.box('Contact list').fill(members(501).join(','));
  expect(await section.press('Check')).toContain('501 addresses, and the limit is 500');
  await expect(section.rows('What the server saw')).toHaveCount(0);

  // This list takes seconds to read, during which the page still answers.
  const buffer = Buffer.from('mail,"\n'.repeat(700_000));
  await page.getByLabel('Or choose a file').setInputFiles({ name: 'hard.csv', mimeType: 'text/csv', buffer });
  const reader = page.waitForEvent('worker');
  await section.button('Check').click();
  const closed = (await reader).waitForEvent('close');
  await expect(section.status).toHaveText('Reading the list…');
  expect(await section.press('Cancel')).toBe('You stopped waiting.');
  await closed;
  await section.button('Use text instead').click();

  // The opening and the first batch's three requests go through, and the second batch hangs.
  demo.fail('POST /api/contacts/oprf', 'hang', { skip: 4 });
  await section.box('Contact list').fill(members(102).join('\n'));
  await section.box('Contact list').press('Control+Enter');
  await expect(section.status).toHaveText('Checked 100 of 102.');
  expect(await section.press('Cancel')).toBe('You stopped waiting.');
  await expect(page.getByRole('button', { name: 'Check' })).toBeFocused();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(section.rows('Members among them')).toHaveCount(0);

  expect(await section.press('Check')).toBe('Found 51 members among 102 addresses.');
  await expect(section.rows('Members among them').last()).toContainText('member102@');
});

test('the pinned key outlasts a lost reply, a restart and a reload, and another key is refused', async ({
  demo,
  page,
}) => {
  const found = 'Found 3 members among 5 addresses.';
  const section = await SectionPage.open(page, 'contacts');
  demo.fail('POST /api/contacts/oprf', 'lose-reply', { skip: 3, meanwhile: demo.restart });
  expect(await section.press('Check')).toBe(found);

  await demo.restart();
  rmSync(demo.data, { recursive: true, maxRetries: 3 });
  await section.box('Contact list').fill('press@example.com');
  await page.reload();
  expect(await section.press('Check')).toBe(
    'The server’s key is not the one that this browser pinned, so no address was checked.',
  );
  await section.press('Trust the new key');
  demo.fail('contacts/seen', 503);
  expect(await section.press('Check')).toBe('Found 1 member among 1 address.');
  await expect(section.region('What the server saw')).toContainText('The log could not be loaded.');
});

test('the server sends its outputs in a new order each time', async ({ request }) => {
  const outputs = async (): Promise<string[]> =>
    (await (await request.get('/api/contacts/outputs')).json()).outputs;
  const [first, second] = [await outputs(), await outputs()];
  expect(first).not.toEqual(second);
  expect(first.sort()).toEqual(second.sort());
});
