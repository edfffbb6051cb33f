import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { streamText } from 'hono/streaming';
import { protect, restoreMethod } from 'pqveil/hono';
import { expect, onTestFinished, test, vi } from 'vitest';
import { enveloped, files, newOrigin, testMiddleware } from '../middleware/suite.js';
import { refusal } from '../support/checks.js';

const describeRequest = (route) => async (c) =>
  c.json({
    route,
    method: c.req.method,
    query: c.req.query('q'),
    type: c.req.header('content-type') ?? null,
    authorization: c.req.header('authorization') ?? null,
    facts: c.get('pqveil'),
    ...(route === 'POST' && { body: await c.req.json() }),
  });

function newApp() {
  const app = new Hono();
  return app.use(restoreMethod(app)).onError((error, c) => c.text(error.message, 500));
}

testMiddleware(protect, (guard) => {
  const app = newApp()
    .use((c, next) => {
      c.header('x-in-front', '1');
      return next();
    })
    .get('/free', (c) => c.text('free'))
    .post('/free', describeRequest('POST'))
    .post('/json', guard, describeRequest('POST'))
    .get('/json', guard, describeRequest('GET'))
    .use(guard, guard)
    .get('/file.txt', serveStatic({ root: files }))
    .put('/bytes', async (c) => c.body(await c.req.arrayBuffer()))
    .get('/error', () => JSON.parse('{'))
    .get('/redirect', (c) => c.redirect('/free', 303))
    .get('/stream', (c) => {
      c.header('cache-control', 'public, s-maxage=9');
      c.header('cdn-cache-control', 'max-age=9');
      for (const cookie of ['a=1', 'b=2']) c.header('set-cookie', cookie, { append: true });
      return streamText(c, async (stream) => void (await (await stream.write('one')).write(' two')));
    });
  return getRequestListener(app.fetch);
});

test("an origin's own handler finds its token behind restoreMethod()", async () => {
  const handler = newOrigin().protect(() => new Response());
  const app = newApp().all('/', (c) => handler(c.req.raw));
  for (const method of ['GET', 'HEAD', 'PUT'])
    expect((await app.request('/', enveloped(method))).status).toBe(200);
});

test('without restoreMethod() the first request says what is missing', async () => {
  const app = new Hono().use(protect(newOrigin())).onError((error, c) => c.text(error.message, 500));
  expect(await (await app.request('/')).text()).toContain('restoreMethod(app)');
  await refusal(() => restoreMethod(), 'invalid-argument');
});

test("a sub-app's route gets the platform's bindings, and middleware runs once", async () => {
  const counted = vi.fn((_, next) => next());
  const api = new Hono().get('/:id', protect(newOrigin()), (c) =>
    c.json([c.req.param('id'), c.env.name, c.executionCtx.name]),
  );
  const app = newApp().use(counted).route('/api', api);
  const response = await app.request('/api/7', enveloped(), { name: 'env' }, { name: 'execution' });
  expect(await response.json()).toEqual(['7', 'env', 'execution']);
  expect(counted).toHaveBeenCalledOnce();
});

test.each([
  ['throws what is no Error', () => Promise.reject('no')],
  ['returns nothing', () => {}],
])('a handler that %s still leaves a receipt', async (_, handler) => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const response = await newApp().get('/', protect(newOrigin()), handler).request('/', enveloped());
  expect(response.status).toBe(500);
  expect(response.headers.get('cache-control')).toMatch(/^private, .*pqveil-spent=/);
  expect(logged).toHaveBeenCalledOnce();
});
