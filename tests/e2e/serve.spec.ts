import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { WalletPage } from './support/wallet-page.js';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const script = fileURLToPath(new URL('../../web-demo/serve.js', import.meta.url));
    const server = spawn(process.execPath, [script], {
      env: { ...process.env, PORT: '0' },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    await use(/http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0]);
    server.kill();
  },
});

test('serve.js gives a page where a credential is issued, spent once and refused after', async ({ page }) => {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const wallet = await WalletPage.open(page);
  await expect(page.getByText('This is unaudited cryptography.')).toBeVisible();

  await wallet.press('Get a credential');
  await expect(wallet.credentials).toHaveText([/Ready/]);
  await expect(wallet.issuerSaw).toHaveText([/Request [0-9a-f]{8}/]);
  await expect(wallet.siteSaw).toHaveCount(0);

  await wallet.note.fill('First post');
  await wallet.press('Spend');
  await expect(wallet.status).toContainText('The site accepted');
  await expect(wallet.credentials).toHaveText([/Spent.*First post/]);
  await expect(page.getByRole('cell')).toHaveText([
    ...Array(4)
      .fill([/\d bytes/, /\d ms/])
      .flat(),
    '–',
    /\d ms/,
  ]);
  expect(errors).toEqual([]);

  await wallet.press('Spend again');
  await expect(wallet.status).toContainText('already spent');
  await expect(wallet.siteSaw).toHaveText([/Refused: already spent/, /First post.*Accepted/]);
  await expect(wallet.issuerSaw).toHaveCount(1);
});
