import { readFileSync } from 'node:fs';
import { IssuerKey } from 'pqveil/blind';
import { createPageAssets } from 'pqveil/node';
import { installTokenWorker, serveTokens } from 'pqveil/pages';
import { expect, test } from 'vitest';
import { findExamples } from '../docs/markdown.js';

const { publicKey } = await IssuerKey.generate();
const SETTINGS = {
  issuer: { url: 'https://issuer.example' },
  originNames: ['site.example'],
  paths: ['/articles'],
};
const assetsWith = (options) => createPageAssets({ ...SETTINGS, keys: [{ publicKey }], ...options });
const withCode = (code) => expect.objectContaining({ code });

test('the assets are served under their base, and nothing else is', async () => {
  const assets = assetsWith({ base: '/static/tokens' });
  const get = (path, init) => assets(new Request(`https://site.example/static/tokens/${path}`, init));
  expect(await (await get('keys.json')).json()).toEqual([publicKey.toText()]);
  expect(WebAssembly.validate(await (await get('wasm/blind-rain_bg.wasm')).arrayBuffer())).toBe(true);
  const etag = (await get('worker.js')).headers.get('etag');
  expect((await get('worker.js', { headers: { 'if-none-match': etag } })).status).toBe(304);
  expect((await get('page.js', { method: 'POST' })).status).toBe(405);
  for (const path of ['', '../worker.js', 'wasm/sign_bg.wasm', 'constructor'])
    expect((await get(path)).status).toBe(404);
});

test.each([
  [{ paths: ['/articles/*'] }, 'invalid-argument'],
  [{ paths: '/articles' }, 'invalid-argument'],
  [{ issuer: { url: 'issuer.example' } }, 'invalid-argument'],
  [{ issuer: { ...SETTINGS.issuer, name: 'Issuer.example' } }, 'invalid-argument'],
  [{ credentials: 'include' }, 'invalid-argument'],
  [{ base: '/pqveil/' }, 'invalid-argument'],
  [{ batchSize: 101 }, 'too-large'],
  [{ path: ['/'] }, 'unknown-option'],
])('%j is refused before a browser gets it', (options, code) => {
  expect(() => assetsWith(options)).toThrow(withCode(code));
});

test("the browser's two halves say where they belong", async () => {
  expect(() => serveTokens({ ...SETTINGS, keys: [publicKey.toText()] })).toThrow(/runs in a service worker/);
  await expect(installTokenWorker({ url: '/worker.js' })).rejects.toEqual(withCode('worker-failed'));
});

test("the manual's scripts for a bundler are those that worker.spec.ts runs", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
  const shown = findExamples(read('../../docs/pages.md'), 'browser').map(({ code }) => code);
  expect(shown).toEqual([read('support/page/worker.ts'), read('support/page/main.ts')]);
});
