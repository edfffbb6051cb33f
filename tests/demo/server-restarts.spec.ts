// What the demo's server remembers, asked without a page.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { Hono } from 'hono';
import { Answers, requestId } from '../../web-demo/server/answers.ts';
import { readBody } from '../../web-demo/server/body.ts';
import { openDatabase, type SectionOptions } from '../../web-demo/server/data-folder.ts';
import { Refusal } from '../../web-demo/server/refusal.ts';
import { identifyVisitor, VisitorLog, type WithVisitor } from '../../web-demo/server/visitors.ts';
import { type Demo, startDemo } from './support/demo.ts';

/** A slow route that logs each order, as a guarded one would, and has paid for it by the time it acts. */
async function createOrdersApi(options: SectionOptions) {
  const db = openDatabase(options);
  const [answers, log] = [new Answers<{ paid: number }>(db, 'order'), new VisitorLog<object>(db, 'orders')];
  let paid = 0;
  return new Hono<WithVisitor>()
    .use(identifyVisitor('/api/orders'))
    .get('/seen', (c) => c.json(log.of(c.var.visitor)))
    .post('/answer', answers.lookUp)
    .post('/', answers.repeat(), async (c) => {
      const { id, item } = await readBody(c);
      paid++;
      await new Promise((resolve) => setTimeout(resolve, 50));
      const answer = answers.once(requestId(id), () => {
        log.add(c.var.visitor, { item });
        if (item === 'none') throw new Refusal(409, 'sold-out', 'It is sold out.');
        return { paid };
      });
      return c.json(answer);
    });
}

const test = base.extend<{ demo: Demo }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  demo: async ({}, use) => {
    const demo = await startDemo({ orders: createOrdersApi });
    await use(demo);
    await demo.close();
  },
  baseURL: ({ demo }, use) => use(demo.url),
});

test('an id acts once and keeps its answer, and a log is its visitor’s alone', async ({ demo, request }) => {
  const post = async (path: string, data: object) => (await request.post(`/api/${path}`, { data })).json();
  const seen = async () => (await request.get('/api/orders/seen')).json();
  const order = { id: crypto.randomUUID(), item: 'tea' };
  expect(await seen()).toEqual([]);
  expect(await post('orders', { ...order, id: '1' })).toMatchObject({ code: 'malformed' });
  expect(await post('orders', { ...order, item: 'none' })).toMatchObject({ code: 'sold-out' });
  expect(await post('orders/answer', order)).toBeNull();
  expect(await Promise.all([1, 2, 3].map(() => post('orders', order)))).toEqual(Array(3).fill({ paid: 2 }));

  await demo.restart();
  expect([await post('orders', order), await post('orders/answer', order)]).toEqual(
    Array(2).fill({ paid: 2 }),
  );
  expect(await seen()).toEqual([{ item: 'tea' }]);
  expect(await (await fetch(`${demo.url}/api/orders/seen`)).json()).toEqual([]);
  expect((await request.storageState()).cookies).toMatchObject([{ path: '/api/orders', httpOnly: true }]);
});

test('a section whose folder cannot be opened says so, stops no other, and opens once it can', async ({
  demo,
  request,
}) => {
  const obstacle = join(demo.data, 'proof');
  writeFileSync(obstacle, '');
  expect(await (await request.post('/api/proof/nonce')).json()).toMatchObject({ code: 'no-data' });
  await expect(await request.get('/api/orders/seen')).toBeOK();
  rmSync(obstacle);
  await expect(await request.post('/api/proof/nonce')).toBeOK();
});
