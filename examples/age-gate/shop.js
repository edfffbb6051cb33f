// The shop learns that a visitor is 18 or older, and nothing else.
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { secureHeaders } from 'hono/secure-headers';
import { ageAtLeast } from 'pqveil/credential';
import { createCredentialGuard } from 'pqveil/credential/http';
import { protect, restoreMethod } from 'pqveil/hono';
import { followKeySchedule } from 'pqveil/node';
import { SqliteSpentTokens } from 'pqveil/sqlite';

const BOTTLE = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="120">
  <path d="M15 0h10v35l15 15v70H0V50l15-15z" fill="darkred"/></svg>`;

const page = (title, body) => html`<!doctype html>
  <html lang="en">
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width">
  <title>${title}</title>
  <main><h1>${title}</h1>${body}</main>`;

/** A browser that has no session is sent to the gate. The wallet's own requests get the challenge. */
async function toGate(c, next) {
  await next();
  if (c.res.status !== 401 || c.req.header('sec-fetch-mode') !== 'navigate') return;
  const back = c.req.method === 'GET' ? c.req.path : '/cellar';
  c.res = c.redirect(`/gate.html?${new URLSearchParams({ back })}`, 303);
}

export async function createShopApp({ shopUrl, issuerUrl }) {
  const keys = await followKeySchedule({ path: 'keys/schedule.json' });
  const adults = createCredentialGuard({
    origin: shopUrl,
    keys,
    records: await SqliteSpentTokens.open({ path: 'shop.db' }),
    policy: ({ now }) => ({ where: { born: ageAtLeast(18, { timeZone: 'UTC', now }) } }),
    session: { maxAge: 900, maxRequests: 200, path: '/cellar' },
  });

  const app = new Hono();
  app.use(restoreMethod(app), secureHeaders());
  app.get('/', (c) => c.html(page('The wine shop', html`<a href="/cellar">Enter the cellar</a>`)));
  app.get('/issuer.json', async (c) =>
    c.json({ url: issuerUrl, keys: (await keys()).map(({ publicKey }) => publicKey.toText()) }),
  );

  app.use('/cellar/*', toGate, protect(adults));
  app.get('/cellar', (c) =>
    c.html(
      page(
        'The cellar',
        html`<img src="/cellar/bottle.svg" alt="A bottle"> <a href="/cellar/reds">Red wines</a>`,
      ),
    ),
  );
  app.get('/cellar/reds', (c) => c.html(page('Red wines', html`<p>Pinot noir, syrah and tempranillo.</p>`)));
  app.get('/cellar/bottle.svg', (c) => c.body(BOTTLE, 200, { 'content-type': 'image/svg+xml' }));

  // The package's files need no bundler.
  for (const folder of ['dist', 'wasm'])
    app.get(`/pqveil/${folder}/*`, serveStatic({ root: 'node_modules' }));
  app.get('*', serveStatic({ root: 'public' }));
  return app;
}
