import { expect } from '@playwright/test';
import { Allowance } from '../../web-demo/server/oprf/allowance.js';
import { leaked } from '../support/browser/leaks.js';
import { test } from './support/demo.js';
import { SectionPage } from './support/section-page.js';

test('only the same account and password decrypt a note, within the rate limit', async ({ demo, page }) => {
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
  for (let tries = 2; tries < 5; tries++) expect(await section.press('Decrypt')).toContain('did not decrypt');
  await expect(section.box('Decrypted note')).toHaveValue('');
  await password.fill(right);
  expect(await section.press('Decrypt')).toMatch(/^Too many tries.* 5 tries a minute.* in \d+ seconds\.$/);

  // Another account has its own allowance, and its own key.
  await account.fill('another');
  expect(await section.press('Decrypt')).toContain('did not decrypt');

  const seen = section.rows('What the server saw');
  await expect(seen).toHaveText([
    /another/,
    /Refused: rate limit/,
    ...Array(5).fill(/1 hidden input.*Allowed/),
  ]);
  expect(new Set(await seen.locator('code').allInnerTexts()).size).toBe(7);
  await expect(seen.last()).toContainText(name);
  await expect(page.locator('main img, main b')).toHaveCount(0);
  // The account is sent, which shows that the search can find something.
  const secrets = [name, right, right.normalize('NFD'), wrong, 'A private note'];
  expect(leaked(demo.requests, secrets)).toEqual([name]);
  await section.expectAccessible();
});

test('an allowance returns after a minute, and refusals do not delay it', () => {
  const allowance = new Allowance(5);
  expect(allowance.spend('a', 4, 0)).toBe(true);
  expect(allowance.spend('a', 2, 20_000)).toEqual({ retryAfter: 40 });
  expect(allowance.spend('a', 1, 59_000)).toBe(true);
  expect(allowance.spend('a', 5, 60_000)).toBe(true);
});
