// A fixture that gives each test its own demo server, with an empty data folder.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HttpBindings } from '@hono/node-server';
import { test as base } from '@playwright/test';
import { createApp } from '../../../web-demo/server/app.ts';
import { listen } from '../../../web-demo/server/listen.ts';
import { buildPage, type Page } from '../../../web-demo/server/page.ts';
import { type CreateApi, SECTIONS } from '../../../web-demo/server/sections.ts';
import { breakReply, FaultyProxy } from './proxy.ts';
import { WalletPage } from './wallet-page.ts';

export interface Demo {
  url: string;
  /** Every request as the browser sent it: the address, the headers and the body. */
  requests: Buffer[];
  /** The data folder, which outlives a restart. */
  data: string;
  /** The part of it that holds the threshold servers' shares. */
  shares: string;
  /** Keeps the address and the data folder, and nothing else. Requests that are under way lose their replies. */
  restart(): Promise<void>;
  /** Makes the next matching request fail. */
  fail: FaultyProxy['fail'];
  close(): Promise<void>;
}

/** For a test that needs no page, or a section with other options than the demo's. */
export async function startDemo(
  sections: Record<string, CreateApi> = {},
  page: Page = new Map(),
): Promise<Demo> {
  const data = mkdtempSync(join(tmpdir(), 'pqveil-demo-'));
  const proxy = new FaultyProxy();
  const requests: Buffer[] = [];

  function start() {
    const life = new AbortController();
    const app = createApp({
      page,
      sections: { ...SECTIONS, ...sections },
      folder: data,
      signal: life.signal,
    });
    async function answer(request: Request): Promise<Response | undefined> {
      const response = await app.fetch(request);
      return life.signal.aborted && request.url.includes('/api/') ? undefined : response;
    }
    return { life, answer };
  }
  let server = start();

  async function fetch(request: Request, bindings: unknown): Promise<Response> {
    const head = JSON.stringify([request.url, ...request.headers]);
    requests.push(Buffer.concat([Buffer.from(head), Buffer.from(await request.clone().arrayBuffer())]));
    return (await proxy.pass(request, () => server.answer(request))) ?? breakReply(bindings as HttpBindings);
  }
  const { url, close } = await listen({ fetch }, 0);

  return {
    url,
    requests,
    data,
    shares: join(data, 'threshold'),
    async restart() {
      server.life.abort();
      server = start();
    },
    fail: (...rule) => proxy.fail(...rule),
    async close() {
      server.life.abort();
      await close();
      rmSync(data, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export const test = base.extend<{ demo: Demo; wallet: WalletPage }, { demoFiles: Page }>({
  demoFiles: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => use(await buildPage()),
    { scope: 'worker' },
  ],

  demo: async ({ demoFiles }, use) => {
    const demo = await startDemo({}, demoFiles);
    await use(demo);
    await demo.close();
  },

  baseURL: ({ demo }, use) => use(demo.url),

  wallet: async ({ page }, use) => use(await WalletPage.open(page)),
});
