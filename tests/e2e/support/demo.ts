// A fixture that gives each test its own demo server, with a fresh key and an empty spent set.
import { test as base } from '@playwright/test';
import { createApp } from '../../../web-demo/server/app.js';
import { listen } from '../../../web-demo/server/listen.js';
import { buildPage, type Page } from '../../../web-demo/server/page.js';
import { WalletPage } from './wallet-page.js';

interface Demo {
  url: string;
  /** Leaves the address as it was, and replaces everything behind it. */
  restart(): Promise<void>;
}

export const test = base.extend<{ demo: Demo; wallet: WalletPage }, { demoFiles: Page }>({
  demoFiles: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => use(await buildPage(new URL('../../../web-demo/page/', import.meta.url))),
    { scope: 'worker' },
  ],

  demo: async ({ demoFiles }, use) => {
    let app = await createApp({ page: demoFiles });
    const { url, close } = await listen({ fetch: (request) => app.fetch(request) }, 0);
    await use({
      url,
      async restart() {
        app = await createApp({ page: demoFiles });
      },
    });
    await close();
  },

  baseURL: ({ demo }, use) => use(demo.url),

  wallet: async ({ page }, use) => use(await WalletPage.open(page)),
});
