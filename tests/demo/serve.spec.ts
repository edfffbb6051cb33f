import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { WalletPage } from './support/wallet-page.js';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const script = fileURLToPath(new URL('../../web-demo/serve.ts', import.meta.url));
    const server = spawn(process.execPath, ['--import', 'tsx', script], {
      env: { ...process.env, PORT: '0' },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    await use(/http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0]);
    server.kill();
  },
});

test('serve.ts gives a page where a token is issued, spent once and refused after', async ({ page }) => {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const wallet = await WalletPage.open(page);
  await expect(page.getByText('This is unaudited cryptography.')).toBeVisible();

  await page.getByLabel('Tokens to add').selectOption('20');
  await wallet.press('Top up');
  await expect(page.getByRole('progressbar')).toHaveJSProperty('value', 20);
  await expect(wallet.issuerSaw).toHaveText(Array(2).fill(/10 token requests[\da-f]{8}/));
  await expect(wallet.siteSaw).toHaveCount(0);

  await wallet.note.fill('First post');
  expect(await wallet.press('Spend a token')).toContain('The site accepted');
  expect(await wallet.press('Spend it again')).toBe('The site refused. The token has been spent.');
  await expect(wallet.siteSaw).toHaveText([/Already spent/, /First post.*Accepted/]);
  await expect(wallet.history).toHaveText([/Spent a token.*\d bytes.*\d ms/, /Received 10/, /Received 10/]);
  await wallet.expectBalance(19);
  // The browser logs each Privacy Pass challenge.
  expect(errors.filter((error) => !error.includes('status of 401'))).toEqual([]);
});
