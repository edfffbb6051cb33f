// Only compiled: both frameworks take the middleware, and the servers take the loaders' keys and a quota.
import express, { type Response } from 'express';
import { Hono } from 'hono';
import type { BalanceServer, CredentialGuard, Paid } from 'pqveil/credential/http';
import * as forExpress from 'pqveil/express';
import { protect, restoreMethod } from 'pqveil/hono';
import { followKeyFolder, followKeySchedule } from 'pqveil/node';
import { createIssuer, createOrigin } from 'pqveil/privacy-pass';
import type { SqliteSpentTokens } from 'pqveil/sqlite';

declare const spentTokens: SqliteSpentTokens;
declare const guard: CredentialGuard<{ born: 'date' }>;
declare const shop: BalanceServer<{ tier: 4 }>;

createIssuer({
  keys: await followKeyFolder({ folder: 'keys', type: 'issuer' }),
  authorize: spentTokens.quota({ limit: 5, per: 'day', account: ({ headers }) => headers.get('x-user') }),
});
const keys = await followKeySchedule({ path: 'keys', type: 'issuer', spentTokens });
const origin = createOrigin({ issuerName: 'a', originNames: ['b'], keys, spentTokens });

express()
  .use(forExpress.restoreMethod())
  .use('/a', forExpress.protect(guard))
  .get('/b/:id', forExpress.protect(origin), (req, res) => res.send(req.params.id))
  .get('/d', forExpress.protect(origin), (_, res: Response<unknown, { pqveil: { keyId: string } }>) =>
    res.send(res.locals.pqveil.keyId),
  )
  .post('/c', forExpress.protect(shop, { price: 1, policy: { disclose: ['tier'] } }));
// @ts-expect-error A balance server needs a charge.
forExpress.protect(shop);
// @ts-expect-error The schema has no such attribute.
protect(shop, { price: 1, policy: { disclose: ['age'] } });

const plain = new Hono();
plain.use(restoreMethod(plain)).use('/a/*', protect(guard));
plain.get('/b/:id', protect(origin), (c) => c.text(c.req.param('id')));
const typed = new Hono<{ Bindings: { name: string }; Variables: { pqveil: Paid } }>();
typed.use(restoreMethod(typed));
typed.get('/c', protect(shop, { price: 1 }), (c) =>
  c.json([c.get('pqveil').amount satisfies number, c.env.name]),
);
