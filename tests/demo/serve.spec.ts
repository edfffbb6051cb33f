import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { test as base, expect } from '@playwright/test';
import { WalletPage } from './support/wallet-page.ts';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const script = fileURLToPath(new URL('../../web-demo/serve.ts', import.meta.url));
    const server = spawn(process.execPath, ['--import', 'tsx', script], {
      env: { ...process.env, PORT: '0', PQVEIL_DEMO_DATA: test.info().outputPath('data') },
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
  await wallet.run('Top up');
  await expect(wallet.rows('What the issuer saw')).toHaveText([/20 token requests[\da-f]{8}/]);

  await wallet.visit('board');
  expect(await wallet.post('First post')).toBe('Your note is on the board.');
  expect(await wallet.run('Spend one token twice')).toContain('refused its copy');
  await wallet.visit('wallet');
  await expect(wallet.rows('History')).toHaveText([/Spent a token.*\d bytes/, /Received 20/]);
  await wallet.expectToHold('19 tokens');
  // The browser logs each Privacy Pass challenge.
  expect(errors.filter((error) => !error.includes('status of 401'))).toEqual([]);
});
