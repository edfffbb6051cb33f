// A service worker that pays for the requests which the browser makes for a page.
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Hono } from 'hono';
import { IssuerKey } from 'pqveil/blind';
import { createClient, createIssuer, createOrigin } from 'pqveil/privacy-pass';
import { listen } from '../../web-demo/server/listen.js';

const SCRIPT = { 'content-type': 'text/javascript' };
const WORKER = `
  import { createClient } from '/dist/privacy-pass/index.js';
  const takeToken = async () => new Uint8Array(await (await fetch('/token')).arrayBuffer());
  const client = createClient({ tokens: { takeToken } });
  onfetch = (event) => event.request.url.includes('/paid/') && event.respondWith(client(event.request));`;
const PAGE = `<img src="image"><script src="script"></script><script>fetch('data')</script>`;

test("a page's own requests are paid for, without cookies or a referrer", async ({ page, context }) => {
  const app = new Hono();
  const { url, close } = await listen(app, 0);
  const { host, origin } = new URL(url);
  const key = await IssuerKey.generate();
  const issuer = createIssuer({ keys: [{ key }], authorize: () => true });
  const paid: string[] = [];
  const names: string[] = [];
  const site = createOrigin({
    issuerName: host,
    originNames: [host],
    keys: [{ publicKey: key.publicKey }],
    spentTokens: { claim: () => true },
  }).protect((request) => {
    const name = request.url.split('/').at(-1) as string;
    paid.push(name);
    return new Response(name === 'page' ? PAGE : '', {
      headers: name === 'script' ? SCRIPT : { 'content-type': 'text/html' },
    });
  });
  // Gives the token that a client in Node would have sent.
  const mint = createClient({
    issuers: [{ url: origin, keyIds: [key.publicKey.keyId] }],
    batchSize: 1,
    async fetch(input, init) {
      const request = new Request(input, init);
      if (!request.url.endsWith('/token')) return issuer(request);
      return request.method === 'GET' ? site(request) : new Response(await request.arrayBuffer());
    },
  });
  app
    .get('/', (c) => c.html(''))
    .get('/worker.js', (c) => c.body(WORKER, 200, SCRIPT))
    .get('/:file{(?:dist|wasm)/.+}', (c) =>
      c.body(readFileSync(new URL(`../..${c.req.path}`, import.meta.url)), 200, SCRIPT),
    )
    .get('/token', (c) => mint(c.req.url))
    .all('/paid/*', (c) => {
      names.push(...Object.keys(c.req.header()));
      return site(c.req.raw);
    });
  try {
    await context.addCookies([{ name: 'user', value: 'alice', url }]);
    await page.goto(url);
    await page.evaluate(async () => {
      await navigator.serviceWorker.register('/worker.js', { type: 'module' });
      await navigator.serviceWorker.ready;
    });
    await page.goto(`${origin}/paid/page`);
    await expect
      .poll(() => [...paid].sort(), { timeout: 30_000 })
      .toEqual(['data', 'image', 'page', 'script']);
    expect(names.filter((name) => ['cookie', 'referer'].includes(name))).toEqual([]);
  } finally {
    await close();
  }
});
