import { rmSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { leaked } from '../support/browser/leaks.ts';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { SectionPage } from './support/section-page.ts';

async function openForms(page: Page) {
  const section = await SectionPage.open(page, 'password');
  const field = (form: string, label: string) => section.region(form).getByLabel(label, { exact: true });
  return {
    section,
    account: field('Decrypt a note', 'Account'),
    decrypt: (password: string) => section.enter(field('Decrypt a note', 'Password'), password),
    async encrypt(account: string, password: string, repeated = password): Promise<string> {
      await field('Encrypt a note', 'Account').fill(account);
      await field('Encrypt a note', 'Password').fill(password);
      return section.enter(field('Encrypt a note', 'The password again'), repeated);
    },
  };
}

test('only the same account and password decrypt a note, within the rate limit', async ({
  demo,
  page,
  request,
}) => {
  // Six key stretches and two axe runs come near the time limit on a busy machine.
  test.slow();
  const { section, account, encrypt, decrypt } = await openForms(page);
  const [name, right, wrong] = ['<img src=x><b>bold</b>', 'crème brûlée 42', 'a wrong guess'];
  const note = '<b>A private note</b> ✓\nin two lines';
  expect(await section.press('Encrypt')).toBe('Enter a password.');
  expect(await section.press('Decrypt')).toContain('Encrypt a note first');

  await section.box('Note').fill(note);
  expect(await encrypt(name, right, wrong)).toContain('The two passwords differ');
  expect(await encrypt(name, right)).toContain('is encrypted');
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  expect(stored).not.toMatch(/private note|brûlée/);
  await account.fill(` ${name.toUpperCase()} `);
  expect(await decrypt(right.normalize('NFD'))).toContain('is decrypted');
  await expect(section.box('Decrypted note')).toHaveValue(note);

  await account.fill(name);
  await expect(section.box('Decrypted note')).toBeHidden();
  await expect(section.status).toBeEmpty();
  for (let tries = 2; tries < 5; tries++) expect(await decrypt(wrong)).toContain('did not decrypt');
  await expect(section.box('Decrypted note')).toBeHidden();
  expect(await decrypt(right)).toMatch(/^Too many tries.* 5 tries a minute.* in \d+ seconds\.$/);

  // Another account has its own allowance, and its own key.
  await account.fill('another');
  expect(await decrypt(right)).toContain('the note is another account’s');
  await section.box('Note').fill('A second note');
  expect(await encrypt('another', right)).toContain('is encrypted');

  const notes = section.rows('Your encrypted notes');
  await section.press(notes.last().getByRole('button', { name: 'Delete' }), 'Keep it');
  await expect(notes).toContainText(['another', name]);
  await section.press(notes.first().getByRole('button', { name: 'Delete' }), 'Delete it');
  await expect(notes).toHaveCount(1);
  await notes.getByRole('button', { name: 'Open' }).click();
  await expect(account).toHaveValue(name);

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
  await expectAccessible(page);
});

test('a note outlasts a lost reply, a restart and a reload, and another key is refused', async ({
  demo,
  page,
}) => {
  const { section, encrypt, decrypt } = await openForms(page);
  const proxy = demo.fail('POST /api/password/oprf', 429, { times: Infinity });
  expect(await encrypt('Ada', 'a password')).toMatch(/^The server is busy/);
  proxy.stop();
  demo.fail('POST /api/password/oprf', 'lose-reply', { skip: 3, meanwhile: demo.restart });
  expect(await section.press('Encrypt')).toContain('is encrypted');

  await page.reload();
  await expect(section.rows('Your encrypted notes')).toContainText(['ada']);
  expect(await decrypt('a password')).toContain('is decrypted');
  await expect(section.box('Decrypted note')).toHaveValue('The spare key is under the mat.');

  await demo.restart();
  rmSync(demo.data, { recursive: true, maxRetries: 3 });
  const note = await section.box('Encrypted note').inputValue();
  expect(await section.press('Decrypt')).toContain('is not the one pinned in the note');
  expect(await encrypt('Ada', 'a password')).toBe('Write the note first.');
  expect(await section.enter('Note', 'Another note')).toContain('is not the one that this browser pinned');
  await expect(section.box('Encrypted note')).toHaveValue(note);
  await expect(page.getByRole('button', { name: 'Trust the new key' })).toBeVisible();
});
