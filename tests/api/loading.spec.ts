// How the package finds its WebAssembly in a browser, and what it says when it cannot.
import { expect, type Page } from '@playwright/test';
import { OWN_WASM_PATH, test } from '../support/browser/harness.js';

const roundTrip = (page: Page) => page.evaluate(() => window.harness.roundTrip());
const loadFailure = (page: Page) => page.evaluate(() => window.harness.failureOf(window.harness.roundTrip()));

test.beforeEach(({ page }) => page.goto('/'));

test('the module is fetched on first use, and only once', async ({ page, server }) => {
  expect(server.wasmRequests).toEqual([]);
  const results = await page.evaluate(() =>
    Promise.all([window.harness.roundTrip(), window.harness.roundTrip()]),
  );
  expect(results).toEqual([true, true]);
  expect(server.wasmRequests).toHaveLength(1);
});

const INITS: Record<string, (path: string) => Promise<unknown>> = {
  'a URL': (path) => window.harness.blind.init({ wasm: new URL(path, location.href) }),
  bytes: async (path) =>
    window.harness.blind.init({ wasm: new Uint8Array(await (await fetch(path)).arrayBuffer()) }),
  'a compiled module': async (path) =>
    window.harness.blind.init({ wasm: await WebAssembly.compileStreaming(fetch(path)) }),
  'a function': (path) =>
    window.harness.blind.init({ wasm: (name) => new URL(`${name}.wasm`, new URL(path, location.href)) }),
};

for (const [source, init] of Object.entries(INITS)) {
  test(`init takes ${source}, and then fetches nothing else`, async ({ page, server }) => {
    await page.evaluate(init, OWN_WASM_PATH);
    expect(await roundTrip(page)).toBe(true);
    expect(server.wasmRequests).toEqual([OWN_WASM_PATH]);
  });
}

test('init takes the URL that a bundler gives the exported module', async ({ page }) => {
  await page.evaluate(() => window.harness.blind.init({ wasm: window.harness.exportedWasmUrl }));
  expect(await roundTrip(page)).toBe(true);
});

test('a Worker finds the module by itself', async ({ page }) => {
  expect(await page.evaluate(() => window.harness.roundTripInWorker())).toBe(true);
});

test('a Worker takes a module that the page compiled', async ({ page, server }) => {
  const result = await page.evaluate(
    async (path) => window.harness.roundTripInWorker(await WebAssembly.compileStreaming(fetch(path))),
    OWN_WASM_PATH,
  );
  expect(result).toBe(true);
  expect(server.wasmRequests).toEqual([OWN_WASM_PATH]);
});

test('a CSP that forbids WebAssembly gives wasm-blocked and the remedy', async ({ page, server }) => {
  server.csp = "default-src 'self'";
  await page.reload();
  expect(await loadFailure(page)).toEqual({
    code: 'wasm-blocked',
    message: expect.stringContaining('wasm-unsafe-eval'),
  });
});

test('an HTML answer gives wasm-load-failed and says so', async ({ page, server }) => {
  server.wasmFault = (c) => c.html('<!doctype html><title>Single-page app</title>');
  expect(await loadFailure(page)).toEqual({
    code: 'wasm-load-failed',
    message: expect.stringContaining('HTML'),
  });
});

test('a failed load is not cached', async ({ page, server }) => {
  await page.route('**/*.wasm', (route) => route.abort(), { times: 1 });
  expect(await loadFailure(page)).toMatchObject({ code: 'wasm-load-failed' });

  server.wasmFault = (c) => c.text('Try later', 503);
  expect(await loadFailure(page)).toEqual({
    code: 'wasm-load-failed',
    message: expect.stringContaining('503'),
  });

  server.wasmFault = undefined;
  expect(await roundTrip(page)).toBe(true);
});
