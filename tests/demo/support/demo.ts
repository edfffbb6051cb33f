// A fixture that gives each test its own demo server, with a fresh key and an empty spent set.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { createApp } from '../../../web-demo/server/app.js';
import { createCardsApi } from '../../../web-demo/server/cards/api.js';
import { listen } from '../../../web-demo/server/listen.js';
import { createContactsApi } from '../../../web-demo/server/oprf/contacts-api.js';
import { createPasswordApi } from '../../../web-demo/server/oprf/password-api.js';
import { buildPage, type Page } from '../../../web-demo/server/page.js';
import { createPollsApi } from '../../../web-demo/server/polls/api.js';
import { SECTIONS } from '../../../web-demo/server/sections.js';
import { createThresholdApi } from '../../../web-demo/server/threshold/api.js';
import { WalletPage } from './wallet-page.js';

interface Demo {
  url: string;
  /** Every request as the server got it: the address, the headers and the body. */
  requests: Buffer[];
  /** The folder of the threshold servers' shares, which outlives a restart. */
  shares: string;
  /** The folder of the other sections' data, which does too. */
  data: string;
  /** Leaves the address as it was, and replaces everything behind it. */
  restart(): Promise<void>;
}

export const test = base.extend<{ demo: Demo; wallet: WalletPage }, { demoFiles: Page }>({
  demoFiles: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => use(await buildPage()),
    { scope: 'worker' },
  ],

  demo: async ({ demoFiles }, use) => {
    const shares = mkdtempSync(join(tmpdir(), 'pqveil-demo-'));
    const data = mkdtempSync(join(tmpdir(), 'pqveil-demo-data-'));
    let life = new AbortController();
    const threshold = () => createThresholdApi({ folder: shares, signal: life.signal });
    const cards = () => createCardsApi({ folder: data, signal: life.signal });
    const polls = () => createPollsApi({ folder: data, signal: life.signal });
    const password = () => createPasswordApi({ folder: data, signal: life.signal });
    const contacts = () => createContactsApi({ folder: data, signal: life.signal });
    const start = () =>
      createApp({ page: demoFiles, sections: { ...SECTIONS, cards, polls, password, contacts, threshold } });
    let app = await start();
    const requests: Buffer[] = [];
    async function fetch(request: Request): Promise<Response> {
      const head = JSON.stringify([request.url, ...request.headers]);
      requests.push(Buffer.concat([Buffer.from(head), Buffer.from(await request.clone().arrayBuffer())]));
      return app.fetch(request);
    }
    const { url, close } = await listen({ fetch }, 0);
    await use({
      url,
      requests,
      shares,
      data,
      async restart() {
        life.abort();
        life = new AbortController();
        app = await start();
      },
    });
    life.abort();
    await close();
    for (const folder of [shares, data]) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },

  baseURL: ({ demo }, use) => use(demo.url),

  wallet: async ({ page }, use) => use(await WalletPage.open(page)),
});
