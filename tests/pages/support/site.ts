// A site whose worker Vite has built. Under /paid each request costs a token, and under /session a token opens a session.
import { type Context, Hono } from 'hono';
import { IssuerKey } from 'pqveil/blind';
import { protect, restoreMethod } from 'pqveil/hono';
import { createIssuer, createOrigin } from 'pqveil/privacy-pass';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { listen } from '../../../web-demo/server/listen.js';
import { buildPage, servePage } from '../../../web-demo/server/page.js';

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>';

export async function startSite(storePath: string) {
  const files = await buildPage(new URL('./page/', import.meta.url));
  const pageScript = /src="([^"]+)"/.exec(Buffer.from(files.get('/index.html') ?? []).toString())?.[1];
  const app = new Hono();
  const { url, close } = await listen(app, 0);
  const { host, origin } = new URL(url);
  const store = await SqliteSpentTokens.open({ path: storePath });
  const site = {
    origin,
    /** The same server under a name that is another site's. */
    otherOrigin: origin.replace('127.0.0.1', 'localhost'),
    key: await IssuerKey.generate({ scheme: 'uov-fast' }),
    /** The paths for which a token was spent. */
    paid: [] as string[],
    posted: [] as unknown[],
    /** The paths that were sent a cookie or a referrer. */
    named: [] as string[],
    close: () => close().then(() => store.close()),
  };

  const guard = (session?: object) =>
    createOrigin({
      issuerName: host,
      originNames: [host],
      keys: () => [{ publicKey: site.key.publicKey }],
      spentTokens: store,
      session,
      pageScript,
    });
  const issuer = createIssuer({ keys: () => [{ key: site.key }], authorize: () => true });
  /** A page whose body is its query's `html`. */
  const page = (c: Context) =>
    c.html(
      `<!doctype html><script type="module" src="${pageScript}"></script><h1>${c.req.path}</h1>${c.req.query('html') ?? ''}`,
    );

  app.use(restoreMethod(app), async (c, next) => {
    if (c.req.header('cookie') ?? c.req.header('referer')) site.named.push(c.req.path);
    await next();
    if (Object(c.var).pqveil && !Object(c.var).pqveil.inSession) site.paid.push(c.req.path);
  });
  app.on(['GET', 'POST'], ['/.well-known/*', '/token-request'], (c) => issuer(c.req.raw));
  app.get('/keys', (c) => c.json([site.key.publicKey.toText()]));
  app.get('/paid/free', page);
  app.all('/account', async (c) =>
    c.html(`<h1>${[c.req.header('cookie'), c.req.header('referer'), await c.req.text()].join(' ')}</h1>`),
  );
  app.get('/other', (c) => c.html(c.req.query('html') ?? ''));
  app.use('/paid/*', protect(guard()));
  app.use('/session/*', protect(guard({ path: '/session' })));
  app.post('/:area/form', async (c) => {
    site.posted.push({ ...(await c.req.parseBody()) });
    return c.redirect('thanks', 303);
  });
  app.get('/:area/moved', (c) => c.redirect('a.svg'));
  app.get('/assets/*', (c, next) => {
    c.header('service-worker-allowed', '/');
    return servePage(files)(c, next);
  });
  app.get('*', (c) =>
    c.req.path.endsWith('.svg') ? c.body(PICTURE, 200, { 'content-type': 'image/svg+xml' }) : page(c),
  );
  return site;
}
