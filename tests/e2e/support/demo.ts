// A fixture that gives each test its own demo server, with a fresh key and an empty spent set.
import { test as base } from '@playwright/test';
import { createApp } from '../../../web-demo/server/app.js';
import { listen } from '../../../web-demo/server/listen.js';
import { buildPage, type Page } from '../../../web-demo/server/page.js';
import { WalletPage } from './wallet-page.js';

interface Demo {
  url: string;
  /** Every request as the server got it: the address, the headers and the body. */
  requests: Buffer[];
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
      async restart() {
        app = await createApp({ page: demoFiles });
      },
    });
    await close();
  },

  baseURL: ({ demo }, use) => use(demo.url),

  wallet: async ({ page }, use) => use(await WalletPage.open(page)),
});
