// What holds for the middleware of every framework, over a real socket.
import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { createCredentialClient } from 'pqveil/credential/http';
import { createOrigin } from 'pqveil/privacy-pass';
import { describe, expect, test } from 'vitest';
import * as cards from '../credential/http/support/deployment.js';
import { base64Url, mayo, memoryStore, mint, NAMES, uov } from '../privacy-pass/support/deployment.js';
import { listen } from '../privacy-pass/support/servers.js';
import { refusal } from '../support/checks.js';
import { temporaryFolders } from '../support/exec.js';

export const files = temporaryFolders()();
writeFileSync(join(files, 'file.txt'), 'paid for');

const [cardKey, shopKey] = await Promise.all([cards.issuerKey(), cards.balanceKey()]);
/** Each test has a store of its own, so two tokens serve them all. */
export const [token, shortToken] = [mint(mayo), mint(uov)];
const RECEIPT = `pqveil-spent=${Buffer.from(token.subarray(2, 10)).toString('hex')}`;

export function newOrigin(spentTokens = { claim: () => true }, more = {}) {
  const keys = [mayo, uov].map(({ publicKey }) => ({ publicKey }));
  return createOrigin({ ...NAMES, keys, spentTokens, ...more });
}

/** What `fetch` takes for a request with `token` in front of its body. */
export function enveloped(method = 'GET', { body = '', type } = {}) {
  const isCarried = method === 'GET' || method === 'HEAD';
  const more = isCarried ? `, method="${method}"` : type ? `, type="${type}"` : '';
  const headers = {
    authorization: `PrivateToken length="${token.length}"${more}`,
    'content-type': 'application/vnd.pqveil.token-envelope',
  };
  const content = Buffer.concat([token, Buffer.from(body)]);
  return { method: isCarried ? 'POST' : method, headers, body: content, redirect: 'manual' };
}

/** Sends a body with no length, in `pieces` that each leave before the next. */
async function sendInPieces(url, { method, headers }, pieces) {
  const request = httpRequest(url, { method, headers });
  const answered = new Promise((resolve, reject) => request.on('response', resolve).on('error', reject));
  for (const piece of pieces) await new Promise((sent) => request.write(piece, () => setImmediate(sent)));
  request.end();
  return buffer(await answered);
}

/**
 * `appWith(middleware)` gives a listener that has these routes behind it: `/json` and `/bytes` echo a request, `/error`
 * throws, `/redirect` gives 303, `/stream` streams, `/file.txt` is static, and `/free` is not guarded. A POST
 * there is echoed as at `/json`.
 */
export function testMiddleware(protect, appWith) {
  async function site(makeArguments = () => [newOrigin()]) {
    const { server, url } = await listen();
    server.on('request', appWith(protect(...makeArguments(url))));
    return url;
  }

  describe('an origin', () => {
    test('challenges, takes a token once, and routes a GET that came as a POST', async () => {
      const url = await site(() => [newOrigin(memoryStore())]);
      const challenge = await fetch(`${url}/json`);
      expect(challenge.status).toBe(401);
      expect(challenge.headers.get('www-authenticate')).toMatch(/^PrivateToken challenge=/);
      expect(challenge.headers.get('x-in-front')).toBe('1');

      const seen = { route: 'GET', method: 'GET', query: '1', type: null, authorization: null };
      const paid = await fetch(`${url}/json?q=1`, enveloped());
      const facts = { keyId: mayo.publicKey.keyId, tokenId: expect.stringMatching(/^[\da-f]{64}$/) };
      expect(await paid.json()).toEqual({ ...seen, facts });
      const again = await fetch(`${url}/json`, enveloped());
      expect([again.status, (await again.json()).code]).toEqual([401, 'already-spent']);
      expect(again.headers.get('cache-control')).toBe(`no-store, ${RECEIPT}`);
      expect(await (await fetch(`${url}/free`, enveloped())).text()).toBe('free');
    });

    test('a body parser gets the real body, wherever the token was', async () => {
      const url = await site();
      const [type, body] = ['application/json', '{"a":"é"}'];
      const authorization = `PrivateToken token="${base64Url(shortToken)}"`;
      const inHeader = { method: 'POST', headers: { authorization, 'content-type': type }, body };
      for (const init of [enveloped('POST', { type, body }), inHeader]) {
        const seen = await (await fetch(`${url}/json`, init)).json();
        expect(seen).toMatchObject({ route: 'POST', type, body: { a: 'é' } });
      }
    });

    test.each([0, 1, 300_000])('a body of %i bytes arrives whole, however it is cut', async (length) => {
      const url = `${await site()}/bytes`;
      const body = randomBytes(length);
      const init = enveloped('PUT', { type: 'application/octet-stream', body });
      expect(body.equals(Buffer.from(await (await fetch(url, init)).arrayBuffer()))).toBe(true);
      for (const cut of [1, token.length, token.length + 1]) {
        const pieces = [init.body.subarray(0, cut), init.body.subarray(cut)];
        expect(body.equals(await sendInPieces(url, init, pieces))).toBe(true);
      }
    });

    test.each([
      ['/error', 500, expect.any(String)],
      ['/missing', 404, expect.any(String)],
      ['/redirect', 303, expect.any(String)],
      ['/stream', 200, 'one two'],
      ['/file.txt', 200, 'paid for'],
    ])('%s leaves private, with its receipt', async (path, status, text) => {
      const response = await fetch((await site()) + path, enveloped());
      expect([response.status, await response.text()]).toEqual([status, text]);
      expect(response.headers.get('cache-control')).toMatch(
        new RegExp(`^private, (max-age=\\d+, )?pqveil-unwraps, ${RECEIPT}$`),
      );
      expect(response.headers.has('cdn-cache-control')).toBe(false);
      if (path === '/stream') expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2']);
    });

    test('a HEAD that came as a POST gets no body, unless it is refused', async () => {
      const url = await site();
      for (const path of ['/json', '/stream', '/file.txt']) {
        const response = await fetch(url + path, enveloped('HEAD'));
        expect([response.status, await response.text()]).toEqual([200, '']);
        expect(response.headers.get('cache-control')).toContain(RECEIPT);
      }
      const spent = await site(() => [newOrigin({ claim: () => false })]);
      expect((await (await fetch(`${spent}/json`, enveloped('HEAD'))).json()).code).toBe('already-spent');
    });

    test('a route that has become free gets the real body, and no token is spent', async () => {
      const store = memoryStore();
      const url = `${await site(() => [newOrigin(store)])}/free`;
      const init = enveloped('POST', { type: 'application/json', body: '{"a":1}' });
      expect(await (await fetch(url, init)).json()).toMatchObject({
        type: 'application/json',
        body: { a: 1 },
      });
      expect((await fetch(url, { ...init, body: token.subarray(1) })).status).toBe(400);
      expect(store.claim).not.toHaveBeenCalled();
    });

    /** A site with sessions for `path`, and the cookie of one that a POST to `/json` has opened. */
    async function inSession(path) {
      const store = { ...cards.memoryRecords(), ...memoryStore() };
      const url = await site(() => [newOrigin(store, { session: { path, maxRequests: 3 } })]);
      const paid = await fetch(`${url}/json`, enveloped('POST', { type: 'application/json', body: '{}' }));
      expect((await paid.json()).authorization).toBe(null);
      return { url, store, cookie: paid.headers.getSetCookie()[0].split(';')[0] };
    }

    test('a session admits reads and writes until it is used up', async () => {
      const { url, store, cookie } = await inSession('/');
      const stream = await fetch(`${url}/stream`, { headers: { cookie } });
      expect(stream.headers.get('cache-control')).toBe('private, pqveil-session');
      const headers = { ...posting.headers, authorization: `PrivateToken session="${cookie}"` };
      const written = await (await fetch(`${url}/json`, { ...posting, headers })).json();
      expect(written).toMatchObject({ body: { a: 1 }, facts: { inSession: true } });
      const init = enveloped('PUT', { type: 'application/octet-stream', body: 'both' });
      const both = await fetch(`${url}/bytes`, { ...init, headers: { ...init.headers, cookie } });
      expect(await both.text()).toBe('both');
      expect((await fetch(`${url}/json`, { headers: { cookie } })).status).toBe(401);
      expect(store.claim).toHaveBeenCalledOnce();
    });

    test('no spelling of a path stretches a session past its folder', async () => {
      const { url, cookie } = await inSession('/json');
      const statusOf = async (path) => {
        const [response] = await once(httpRequest(url, { path, headers: { cookie } }).end(), 'response');
        return response.resume().statusCode;
      };
      for (const path of ['/json/..%2ffile.txt', '/json/%2e%2e%5cfile.txt'])
        expect(await statusOf(path)).toBe(401);
    });

    test('an envelope that is short, empty or too long is refused', async () => {
      const url = `${await site()}/json`;
      const init = enveloped();
      for (const body of [token.subarray(1), ''])
        expect((await fetch(url, { ...init, body })).status).toBe(400);
      expect(String(await sendInPieces(url, init, [token.subarray(1)]))).toContain('malformed');
      const headers = { ...init.headers, authorization: 'PrivateToken length="999999", method="GET"' };
      expect((await fetch(url, { ...init, headers })).status).toBe(413);
    });
  });

  /** A client for which the issuer and the seller are in this process. */
  function clientWith(handlers) {
    return createCredentialClient({
      fetch(input, init) {
        const request = new Request(input, init);
        const { origin, pathname } = new URL(request.url);
        return (handlers[origin] ?? handlers[pathname.split('/')[1]] ?? fetch)(request);
      },
    });
  }
  const posting = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"a":1}' };

  test('a credential guard passes on what was disclosed, and the body that the proof covers', async () => {
    const records = cards.memoryRecords();
    const policy = { disclose: ['country'], pseudonym: true };
    const url = await site((origin) => [cards.guardOf(cardKey, records, { origin, policy })]);
    const client = clientWith({ [cards.ISSUER]: cards.issuerOf(cardKey, records).handle });
    await client.obtain(cards.loginOf('alice'));
    const facts = { disclosed: { country: 'FR' }, pseudonym: expect.stringMatching(/^[\da-f]{64}$/) };
    expect(await (await client.fetch(`${url}/json?q=1`)).json()).toMatchObject({ route: 'GET', facts });
    expect(await (await client.fetch(`${url}/json`, posting)).json()).toMatchObject({
      body: { a: 1 },
      facts,
    });
  });

  test("a showing's session gives the routes what was disclosed", async () => {
    const records = cards.memoryRecords();
    const options = { policy: { disclose: ['country'] }, session: {} };
    const url = await site((origin) => [cards.guardOf(cardKey, records, { origin, ...options })]);
    const client = clientWith({ [cards.ISSUER]: cards.issuerOf(cardKey, records).handle });
    await client.obtain(cards.loginOf('alice'));
    const [cookie] = (await client.fetch(`${url}/json`)).headers.getSetCookie()[0].split(';');
    const next = await fetch(`${url}/json`, { ...posting, headers: { ...posting.headers, cookie } });
    const facts = { disclosed: { country: 'FR' }, inSession: true };
    expect(await next.json()).toMatchObject({ body: { a: 1 }, facts });
  });

  test('a charge gives its change with an error and a redirect too', async () => {
    const handlers = {};
    const url = await site((origin) => {
      const shop = cards.shopOf(shopKey, cards.memoryRecords(), { origin });
      handlers.balance = shop.handle;
      return [shop, { price: 2 }];
    });
    const client = clientWith(handlers);
    const order = `paid ${randomUUID()}`;
    const buy = () => client.buy({ url, name: 'shop.example', trustDirectory: true }, { order });
    await buy();
    const seen = await (await client.fetch(`${url}/json`, posting)).json();
    expect(seen).toMatchObject({ body: { a: 1 }, facts: { amount: 2, isReplay: false } });
    expect((await client.fetch(`${url}/error`)).status).toBe(500);
    const redirect = await client.fetch(`${url}/redirect`);
    expect([redirect.status, redirect.headers.get('location')]).toEqual([303, '/free']);
    expect((await client.fetch(`${url}/json`, { method: 'HEAD' })).status).toBe(200);
    expect(await buy()).toBe(2);
  });

  test('what is not a guard, or has the wrong charge, is refused at once', async () => {
    const shop = cards.shopOf(shopKey, cards.memoryRecords());
    const origin = newOrigin();
    for (const given of [
      [],
      [origin.protect(() => {})],
      [origin, { price: 1 }],
      [shop],
      [shop, { price: 0 }],
    ])
      await refusal(() => protect(...given), 'invalid-argument');
    await refusal(() => protect(shop, { cost: 1 }), 'unknown-option');
  });
}
