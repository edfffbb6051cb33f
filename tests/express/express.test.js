import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { Readable } from 'node:stream';
import express5 from 'express';
import express4 from 'express4';
import { protect, restoreMethod } from 'pqveil/express';
import { toNodeListener } from 'pqveil/node';
import { describe, expect, test, vi } from 'vitest';
import { enveloped, files, newOrigin, testMiddleware, token } from '../middleware/suite.js';
import { echo, memoryStore } from '../privacy-pass/support/deployment.js';
import { listen } from '../privacy-pass/support/servers.js';

const describeRequest = (route) => (req, res) =>
  res.json({
    route,
    method: req.method,
    query: req.query.q,
    type: req.get('content-type') ?? null,
    authorization: req.get('authorization') ?? null,
    facts: res.locals.pqveil,
    ...(route === 'POST' && { body: req.body }),
  });
const sendCode = (error, _req, res, _next) => res.status(500).send(`${error.code}: ${error.message}`);
const json = { type: 'application/json', body: '{"a":1}' };

describe.each([
  [4, express4],
  [5, express5],
])('Express %i', (_, express) => {
  testMiddleware(protect, (guard) =>
    express()
      .set('env', 'test')
      .use(restoreMethod(), (_req, res, next) => res.set('x-in-front', '1') && next())
      .get('/free', (_req, res) => res.send('free'))
      .post('/free', express.json(), describeRequest('POST'))
      .post('/json', guard, express.json(), describeRequest('POST'))
      .get('/json', guard, describeRequest('GET'))
      .use(guard, guard, express.static(files, { maxAge: 60_000 }))
      .put('/bytes', express.raw({ limit: '1mb' }), (req, res) => res.send(req.body))
      .get('/error', () => JSON.parse('{'))
      .get('/redirect', (_req, res) => res.redirect(303, '/free'))
      .get('/stream', (_req, res) => {
        const caching = ['Cache-Control', 'public, s-maxage=9', 'CDN-Cache-Control', 'max-age=9'];
        res.writeHead(200, 'Fine', [...caching, 'Set-Cookie', 'a=1', 'Set-Cookie', 'b=2']);
        Readable.from(['one', ' two']).pipe(res);
      }),
  );

  test('under use() or all() it restores the method by itself', async () => {
    const app = express()
      .all('/all', protect(newOrigin()), describeRequest('ALL'))
      .use('/api', protect(newOrigin()), express.Router().get('/a', describeRequest('GET')));
    const { url } = await listen(app);
    expect(await (await fetch(`${url}/all`, enveloped())).json()).toMatchObject({ method: 'GET' });
    expect(await (await fetch(`${url}/api/a`, enveloped())).json()).toMatchObject({ route: 'GET' });
  });

  test("an origin's own handler finds its token behind restoreMethod()", async () => {
    const { url } = await listen(express().use(restoreMethod(), toNodeListener(newOrigin().protect(echo))));
    for (const method of ['GET', 'HEAD', 'PUT'])
      expect((await fetch(url, enveloped(method))).status).toBe(200);
  });

  test('a path that the guard and Express would read differently is refused', async () => {
    const { url } = await listen(express().use('/dear', protect(newOrigin()), describeRequest('ALL')));
    const { method, headers, body } = enveloped();
    for (const [path, status] of [
      ['/dear/../cheap', 400],
      ['/dear/%2E%2e/cheap', 400],
      ['/dear/a\\..\\..\\cheap', 400],
      ['/dear/..a?to=/../', 200],
    ]) {
      const [response] = await once(httpRequest(url, { path, method, headers }).end(body), 'response');
      expect([path, response.resume().statusCode]).toEqual([path, status]);
    }
  });

  test('a mounting that cannot work says so, and spends nothing', async () => {
    const store = memoryStore();
    const guard = protect(newOrigin(store));
    const app = express()
      .get('/get', guard, describeRequest('GET'))
      .post('/post', guard, describeRequest('POST'))
      .use('/parsed', express.json(), guard)
      .use(sendCode);
    const { url } = await listen(app);
    expect(await (await fetch(`${url}/get`)).text()).toMatch(/^invalid-argument: .*restoreMethod/);
    expect((await fetch(`${url}/post`, enveloped('GET'))).status).toBe(404);
    const parsed = { method: 'POST', headers: { 'content-type': json.type }, body: json.body };
    expect(await (await fetch(`${url}/parsed`, parsed)).text()).toMatch(/^invalid-argument: .*body parser/);
    expect(store.claim).not.toHaveBeenCalled();
    expect((await fetch(`${url}/post`, enveloped('POST'))).status).toBe(200);
  });

  test('a web handler, and every view of the headers, get the request as it was made', async () => {
    const views = ({ headers, headersDistinct, rawHeaders }, res) =>
      res.json([
        headers['content-length'],
        headersDistinct['content-length'],
        /PrivateToken/.test(rawHeaders),
      ]);
    const app = express().use(protect(newOrigin())).use('/views', views).use(toNodeListener(echo));
    const { url } = await listen(app);
    expect(await (await fetch(url, enveloped('POST', json))).json()).toEqual({ method: 'POST', ...json });
    expect(await (await fetch(`${url}/views`, enveloped('POST', json))).json()).toEqual(['7', ['7'], false]);
  });

  test('an upload that nobody reads is drained, and one that breaks off ends the wait', async () => {
    const origin = newOrigin();
    const redeem = vi.fn(origin.redeem);
    const { server, url } = await listen(express().use(protect({ redeem }), (_req, res) => res.end()));
    const init = enveloped('POST', { body: Buffer.alloc(1 << 20) });
    const ended = once(server, 'request').then(([req]) => once(req, 'end'));
    httpRequest(url, init, (response) => response.resume()).end(init.body);
    await ended;

    const cut = httpRequest(url, init).on('error', () => {});
    cut.write(token.subarray(1));
    await once(server, 'request');
    cut.destroy();
    expect((await redeem.mock.results[1].value).ok).toBe(false);
  });
});
