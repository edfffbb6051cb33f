import { getRequestListener } from '@hono/node-server';
import express from 'express';
import { Hono } from 'hono';
import { toNodeListener } from 'pqveil/node';
import { describe, expect, test } from 'vitest';
import { echo, mayo, uov } from './support/deployment.js';
import { listen, partiesAt } from './support/servers.js';

const ISSUER_PATHS = ['/.well-known/private-token-issuer-directory', '/token-request'];

function inHono(issuer, site) {
  const app = new Hono();
  for (const path of ISSUER_PATHS) app.all(path, (c) => issuer(c.req.raw));
  app.all('/api/*', (c) => site(c.req.raw));
  return getRequestListener(app.fetch);
}

function inExpress(issuer, site) {
  return express()
    .all(ISSUER_PATHS, toNodeListener(issuer))
    .use('/api', toNodeListener(site))
    .use(express.json());
}

// Hono's adapter replaces the global Request and Response, so it comes last.
describe.each([
  ['Express', inExpress],
  ['Hono', inHono],
])('%s', (_, mounted) => {
  test.each([mayo, uov])('issues and redeems $scheme tokens', async (key) => {
    const { server, host, url } = await listen();
    const { issuer, origin, client } = partiesAt(host, key);
    server.on('request', mounted(issuer, origin.protect(echo)));
    const paying = client();
    const [type, body] = ['application/json', '{"a":1}'];
    const posted = await paying(`${url}/api/a`, { method: 'POST', headers: { 'content-type': type }, body });
    expect(await posted.json()).toEqual({ method: 'POST', type, body });
    expect(await (await paying(`${url}/api/a`)).json()).toEqual({ method: 'GET', type: null, body: '' });
    expect((await paying(`${url}/api/a`, { method: 'HEAD' })).status).toBe(200);
    expect((await fetch(`${url}/api/a`)).status).toBe(401);

    const headers = { 'content-type': 'application/private-token-request' };
    const post = (length) =>
      fetch(`${url}/token-request`, { method: 'POST', headers, body: new Uint8Array(length) });
    expect([(await post(9)).status, (await post(20_000)).status]).toEqual([422, 413]);
  });
});
