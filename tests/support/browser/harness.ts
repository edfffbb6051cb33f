// A fixture that opens the harness page, on a server whose faults each test chooses.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { test as base } from '@playwright/test';
import { type Context, Hono } from 'hono';
import { listen } from '../../../web-demo/server/listen.js';
import { buildPage, type Page, servePage } from '../../../web-demo/server/page.js';

/** A second copy of the module, at an address that the bundle does not know. */
export const OWN_WASM_PATH = '/elsewhere/blind.wasm';

class HarnessServer {
  csp = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  /** While set, answers every request for a `.wasm` file. */
  wasmFault: ((c: Context) => Response) | undefined;
  /** While set, answers at `/oprf`. */
  oprf: ((request: Request) => Promise<Response>) | undefined;
  readonly wasmRequests: string[] = [];
  readonly app = new Hono();

  constructor(files: Page) {
    this.app.use(async (c, next) => {
      c.header('Content-Security-Policy', this.csp);
      if (!c.req.path.endsWith('.wasm')) return next();
      this.wasmRequests.push(c.req.path);
      return this.wasmFault ? this.wasmFault(c) : next();
    });
    this.app.all('/oprf', (c) => this.oprf?.(c.req.raw) ?? c.notFound());
    this.app.get('*', servePage(files));
  }
}

export const test = base.extend<{ server: HarnessServer }, { harnessFiles: Page }>({
  harnessFiles: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const files = await buildPage(new URL('./page/', import.meta.url));
      const wasm = await readFile(createRequire(import.meta.url).resolve('pqveil/wasm/blind.wasm'));
      await use(files.set(OWN_WASM_PATH, wasm));
    },
    { scope: 'worker' },
  ],

  server: ({ harnessFiles }, use) => use(new HarnessServer(harnessFiles)),

  baseURL: async ({ server }, use) => {
    const { url, close } = await listen(server.app, 0);
    await use(url);
    await close();
  },
});
