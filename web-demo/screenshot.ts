// Remakes docs/images/wallet.png: `npx tsx web-demo/screenshot.ts`, after a build. PQVEIL_BROWSER names a Chromium.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { createApp } from './server/app.ts';
import { listen } from './server/listen.ts';
import { buildPage } from './server/page.ts';

const [folder, life] = [mkdtempSync(join(tmpdir(), 'pqveil-demo-')), new AbortController()];
const app = createApp({ page: await buildPage(), folder, signal: life.signal });
const server = await listen(app, 0);
const browser = await chromium.launch({ executablePath: process.env.PQVEIL_BROWSER || undefined });
try {
  const page = await browser.newPage({ viewport: { width: 1100, height: 850 } });
  await page.goto(server.url);
  await page.getByLabel('Tokens to add').selectOption('20');
  await page.getByRole('button', { name: 'Top up' }).click();
  await page.getByText('Added 20 tokens.').waitFor();
  await page.getByText('20 token requests').first().waitFor();
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: fileURLToPath(new URL('../docs/images/wallet.png', import.meta.url)) });
} finally {
  await browser.close();
  await server.close();
  life.abort();
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
