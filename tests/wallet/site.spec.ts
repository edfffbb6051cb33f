// What a real browser tells a site and an issuer on another origin, and what it does when a connection drops.
import { expect } from '@playwright/test';
import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { createIssuer, createOrigin, restoreMethod } from 'pqveil/privacy-pass';
import { listen } from '../../web-demo/server/listen.js';
import { test as base, counts, isWebKit } from './support/library.js';

interface Remote {
  url: string;
  host: string;
  /** Every request but preflights. */
  seen: { path: string; headers: Record<string, string> }[];
  orders: number;
}

const test = base.extend<{ remote: Remote }>({
  remote: async ({ server, baseURL, tab, context }, use) => {
    const app = new Hono<{ Bindings: { incoming: { socket: { destroy(): void } } } }>();
    const { url, close } = await listen(app as unknown as Hono, 0);
    const { host } = new URL(url);
    const remote: Remote = { url, host, seen: [], orders: 0 };
    const spent = new Set<string>();
    const issuer = createIssuer({
      keys: [{ key: server.key }],
      authorize: ({ request }) => request.headers.get('cookie') === 'user=alice',
    });
    const origin = createOrigin({
      issuerName: host,
      originNames: [host],
      keys: [{ publicKey: server.key.publicKey }],
      spentTokens: { claim: ({ nonce }) => spent.size < spent.add(`${nonce}`).size },
    });
    app.use(
      cors({ origin: new URL(`${baseURL}`).origin, credentials: true, exposeHeaders: ['www-authenticate'] }),
    );
    app.use((c, next) => {
      remote.seen.push({ path: c.req.path, headers: c.req.header() });
      return next();
    });
    for (const path of ['/.well-known/*', '/token-request']) app.all(path, (c) => issuer(c.req.raw));
    app.get('/moved', (c) => c.redirect('/article'));
    app.get('/open', (c) => c.text('Open', 200, { etag: '"alice"', 'cache-control': 'no-cache' }));
    app.all('/article', (c) => restoreMethod(origin.protect(() => new Response('An article')))(c.req.raw));
    app.post('/order', (c) =>
      origin.protect(() => {
        if (++remote.orders === 1) c.env.incoming.socket.destroy();
        return new Response('Ordered');
      })(c.req.raw),
    );
    await context.addCookies([{ name: 'user', value: 'alice', url }]);
    await tab.evaluate(({ host, url, key }) => wallet.pin({ issuer: host, url, keys: [key] }), {
      host,
      url,
      key: server.key.publicKey.toText(),
    });
    await tab.evaluate(
      (host) => wallet.topUp({ issuer: host, originNames: [host], count: 2, credentials: 'include' }),
      host,
    );
    remote.seen.length = 0;
    await use(remote);
    await close();
  },
});

test("the page's own site gets no cookie or referrer, unless the caller asks", async ({
  tab,
  context,
  baseURL,
}) => {
  await context.addCookies([{ name: 'user', value: 'alice', url: baseURL }]);
  await tab.evaluate(() => wallet.topUp({ ...window.kit.site, count: 3 }));
  const seen: Promise<Record<string, string>>[] = [];
  tab.on('request', (request) => request.url().endsWith('/article') && seen.push(request.allHeaders()));
  await tab.evaluate(async () => {
    await wallet.fetch('/article');
    await wallet.fetch(
      new Request('/article', { method: 'POST', body: 'a'.repeat(60_000), keepalive: true }),
    );
    await wallet.fetch('/article', { credentials: 'same-origin' });
  });
  const named = (await Promise.all(seen)).map(({ cookie, referer }) => cookie ?? referer ?? 'nobody');
  expect(named).toEqual([...Array(4).fill('nobody'), 'user=alice', 'user=alice']);
  expect(await counts(tab)).toEqual([0, 0, 0]);
});

test('an issuer on another origin gets its login only with credentials', async ({ tab, remote }) => {
  const refusal = await tab.evaluate(
    (host) => window.kit.codeOf(wallet.topUp({ issuer: host, originNames: [host], count: 1 })),
    remote.host,
  );
  expect([refusal, await counts(tab)]).toEqual(['forbidden', [1, 2, 0]]);
});

test('a site on another origin confirms a token, and learns nothing from redirects or the cache', async ({
  tab,
  remote,
}) => {
  const texts = await tab.evaluate(async (url) => {
    await (await fetch(`${url}/open`, { referrer: '' })).text();
    return [
      await (await wallet.fetch(`${url}/open`)).text(),
      await (await wallet.fetch(`${url}/moved`)).text(),
    ];
  }, remote.url);
  expect([texts, await counts(tab)]).toEqual([
    ['Open', 'An article'],
    [0, 1, 0],
  ]);
  const names = remote.seen.flatMap(({ headers }) => Object.keys(headers));
  expect(names.filter((name) => ['cookie', 'referer', 'if-none-match'].includes(name))).toEqual([]);
});

test('a POST that the browser resends places one order, for one token', async ({ tab, remote }) => {
  test.skip(isWebKit, 'WebKitGTK fails such a POST instead.');
  const answer = await tab.evaluate(
    async (url) => (await wallet.fetch(`${url}/order`, { method: 'POST', body: 'A book' })).json(),
    remote.url,
  );
  expect([answer.code, remote.orders, await counts(tab)]).toEqual(['already-spent', 1, [0, 1, 0]]);
});

test('a second call to a path sends its token at once', async ({ tab, remote }) => {
  const read = () => tab.evaluate(async (url) => (await wallet.fetch(`${url}/article`)).status, remote.url);
  expect([await read(), await read()]).toEqual([200, 200]);
  const toArticle = remote.seen.filter(({ path }) => path === '/article');
  expect(toArticle.map(({ headers }) => 'authorization' in headers)).toEqual([false, true, true]);
});
