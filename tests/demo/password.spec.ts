import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { leaked } from '../support/browser/leaks.js';
import { test } from './support/demo.js';
import { loseReply } from './support/lose-reply.js';
import { SectionPage } from './support/section-page.js';

test('only the same account and password decrypt a note, within the rate limit', async ({
  demo,
  page,
  request,
}) => {
  // Six key stretches and two axe runs come near the time limit on a busy machine.
  test.slow();
  const section = await SectionPage.open(page, 'password');
  const [account, password] = [section.box('Account'), page.getByLabel('Password', { exact: true })];
  const [name, right, wrong] = ['<img src=x><b>bold</b>', 'crème brûlée 42', 'a wrong guess'];
  const note = '<b>A private note</b> ✓\nin two lines';
  expect(await section.press('Encrypt')).toBe('Enter a password.');
  expect(await section.press('Decrypt')).toContain('Encrypt a note first');

  await account.fill(name);
  await password.fill(right);
  await section.box('Note').fill(note);
  expect(await section.press('Encrypt')).toContain('is encrypted');
  await account.fill(` ${name.toUpperCase()} `);
  await password.fill(right.normalize('NFD'));
  expect(await section.press('Decrypt')).toContain('is decrypted');
  await expect(section.box('Decrypted note')).toHaveValue(note);

  await password.fill(wrong);
  await expect(section.box('Decrypted note')).toHaveValue('');
  await expect(section.status).toBeEmpty();
  for (let tries = 2; tries < 5; tries++) expect(await section.press('Decrypt')).toContain('did not decrypt');
  await expect(section.box('Decrypted note')).toHaveValue('');
  await password.fill(right);
  expect(await section.press('Decrypt')).toMatch(/^Too many tries.* 5 tries a minute.* in \d+ seconds\.$/);

  // Another account has its own allowance, and its own key.
  await account.fill('another');
  expect(await section.press('Decrypt')).toContain('the note is another account’s');
  expect(await section.press('Encrypt')).toContain('is encrypted');

  const seen = section.rows('What the server saw');
  await expect(seen).toHaveText(
    [/another/, /Refused: rate limit/, /1 hidden input.*Allowed/, /1 hidden input.*Allowed/].flatMap(
      (row) => [row, /start of a session/],
    ),
  );
  // Another visitor is shown none of it.
  expect(await (await request.get('/api/password/seen')).json()).toEqual([]);
  expect(new Set(await seen.locator('code').allInnerTexts()).size).toBe(8);
  await expect(seen.last()).toContainText(name);
  await expect(page.locator('main img, main b')).toHaveCount(0);
  // The account is sent, which shows that the search can find something.
  const secrets = [name, right, right.normalize('NFD'), wrong, 'A private note'];
  expect(leaked(demo.requests, secrets)).toEqual([name]);
  await section.expectAccessible();
});

test('a note outlasts a lost reply, a restart and a reload, and another key is refused', async ({
  demo,
  page,
}) => {
  const section = await SectionPage.open(page, 'password');
  const password = page.getByLabel('Password', { exact: true });
  await section.box('Account').fill('Ada');
  await password.fill('a password');
  await loseReply(page, 4, demo.restart);
  expect(await section.press('Encrypt')).toContain('is encrypted');

  await page.reload();
  await expect(section.status).toContainText('Your encrypted note is here');
  await password.fill('a password');
  expect(await section.press('Decrypt')).toContain('is decrypted');
  await expect(section.box('Decrypted note')).toHaveValue('The spare key is under the mat.');

  await demo.restart();
  rmSync(demo.data, { recursive: true, maxRetries: 3 });
  const note = await section.box('Encrypted note').inputValue();
  expect(await section.press('Decrypt')).toContain('is not the one pinned in the note');
  expect(await section.press('Encrypt')).toBe('Write a note to encrypt.');
  await section.box('Note').fill('Another note');
  expect(await section.press('Encrypt')).toContain('is not the one that this browser pinned');
  await expect(section.box('Encrypted note')).toHaveValue(note);
  await expect(page.getByRole('button', { name: 'Trust the new key' })).toBeVisible();
});
