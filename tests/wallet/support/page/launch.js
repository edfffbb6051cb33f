// Opens the harness outside the test runner, for the fixture maker and the benchmark.
import { chromium } from '@playwright/test';
import { Hono } from 'hono';
import { createIssuer } from 'pqveil/privacy-pass';
import { listen } from '../../../../web-demo/server/listen.ts';
import { buildPage, servePage } from '../../../../web-demo/server/page.ts';
import { launchOptions } from '../../../support/browser/launch-options.js';

/**
 * @param {import('pqveil/blind').IssuerKey} key What the page's own origin issues under.
 * @param {(page: import('@playwright/test').Page) => Promise<void>} use
 * @param {URL} [root] Another page's folder.
 */
export async function withHarness(key, use, root = new URL('./', import.meta.url)) {
  const issuer = createIssuer({ keys: [{ key, notAfter: new Date('2300-01-01') }], authorize: () => true });
  const app = new Hono();
  for (const path of ['/.well-known/*', '/token-request']) app.all(path, (c) => issuer(c.req.raw));
  app.post('/issue', async (c) => c.body(key.issue(new Uint8Array(await c.req.arrayBuffer()))));
  app.get('*', servePage(await buildPage(root)));
  const browser = await chromium.launch(launchOptions);
  const { url, close } = await listen(app, 0);
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await use(page);
  } finally {
    await browser.close();
    await close();
  }
}
