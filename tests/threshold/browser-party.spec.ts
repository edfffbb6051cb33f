// Chromium as one party, over WSS to two servers in processes of their own, with its share in IndexedDB.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { Hono } from 'hono';
import { listen } from '../../web-demo/server/listen.js';

// These are untyped JavaScript, which a static import would bring under this project's checks.
const [{ findExamples }, { instrument }, { HOST, killAll, spawnProgram, startParties }] = await Promise.all(
  ['docs/markdown.js', 'docs/example.js', 'threshold/node/support/processes.js'].map(
    (file) => import(`../${file}`),
  ),
);

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));
const imports = { 'pqveil/threshold': '/dist/threshold/index.js' };
const site = new Hono()
  .get('/', (c) => c.html(`<script type="importmap">${JSON.stringify({ imports })}</script>`))
  .get('/:file{(?:dist|wasm)/.+}', ({ req: { path }, body }) =>
    body(read(path), 200, {
      'content-type': path.endsWith('.wasm') ? 'application/wasm' : 'text/javascript',
    }),
  );

function run(page: Page, code: string): Promise<unknown> {
  return page.evaluate(`(async () => {
    const { BrowserShareStore, Party } = await import('pqveil/threshold');
    const open = () => BrowserShareStore.open({ name: 'alice' });
    ${code}
  })().catch((error) => error.code ?? String(error))`);
}

test.use({ ignoreHTTPSErrors: true });

test("the guide's browser party signs, and keeps its share for one tab at a time", async ({
  page,
  context,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'pqveil-test-'));
  const { url, close } = await listen(site, 0);
  try {
    const tls = await spawnProgram().call('createIdentity', { hosts: [HOST] });
    const { servers } = await startParties(folder, {
      browser: 1,
      clients: { tls, origins: [new URL(url).origin] },
    });
    const [{ code }] = findExamples(read('docs/threshold-servers.md').toString(), 'browser');
    await page.goto(url);
    const checks = await page.evaluate(`(async () => {
      const servers = ${JSON.stringify([servers[0], servers[2]])};
      const checks = [];
      const __check = (index, actual, expected) => (checks[index] = actual === expected);
      ${instrument(code).body.replace(/^import (.*) from (.*);$/gm, 'const $1 = await import($2);')}
      return checks;
    })()`);
    expect(checks).toEqual([true]);

    const epoch = 'return (await Party.open({ index: 1, store: (window.store = await open()) })).epoch;';
    const second = await context.newPage();
    await second.goto(url);
    expect(await run(second, epoch)).toBe(1);
    expect(await run(page, epoch)).toBe('busy');
    await second.close();
    await expect.poll(() => run(page, epoch)).toBe(1);
    expect(await run(page, 'await store.destroy(); return store.load();')).toBe('disposed');
    expect(await run(page, epoch)).toBeUndefined();
  } finally {
    await Promise.all([killAll(), close()]);
    rmSync(folder, { recursive: true });
  }
});

test('an open share store gives way to an upgrade or a deletion, and knows a newer database', async ({
  page,
}) => {
  const { url, close } = await listen(site, 0);
  const outcomeOf = (request: string) =>
    run(
      page,
      `window.store = await open();
      const request = indexedDB.${request};
      await new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result?.close());
        request.onblocked = () => reject('blocked');
      });
      return store.load();`,
    );
  try {
    await page.goto(url);
    expect(await outcomeOf("deleteDatabase('pqveil-share/alice')")).toBe('disposed');
    expect(await outcomeOf("open('pqveil-share/alice', 2)")).toBe('disposed');
    // Twice, since a refusal must not keep the lock.
    for (const _ of [1, 2]) expect(await run(page, 'await open();')).toBe('unsupported-version');
  } finally {
    await close();
  }
});

test('a share store asks once for persistent storage, and waits for no answer', async ({ page }) => {
  const { url, close } = await listen(site, 0);
  try {
    await page.goto(url);
    const asked = await run(
      page,
      `let asked = 0;
      navigator.storage.persist = () => new Promise(() => asked++);
      const store = await open();
      await store.load();
      const before = asked;
      for (const byte of [1, 2]) await store.save(Uint8Array.of(byte));
      return [before, asked];`,
    );
    expect(asked).toEqual([0, 1]);
  } finally {
    await close();
  }
});
