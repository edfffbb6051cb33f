import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createOrigin } from 'pqveil/privacy-pass';
import { SqliteSpentTokens } from 'pqveil/sqlite';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { base64Url, deploy, mayo, memoryStore, mint, NAMES, SITE, uov } from './support/deployment.js';

const folder = mkdtempSync(join(tmpdir(), 'pqveil-sessions-'));
const open = () => SqliteSpentTokens.open({ path: join(folder, 'spent.db') });
const [store, secondStore] = [await open(), await open()];
afterAll(async () => {
  await Promise.all([store.close(), secondStore.close()]);
  rmSync(folder, { recursive: true });
});
afterEach(() => vi.useRealTimers());

const originOf = (session, more) =>
  createOrigin({ ...NAMES, keys: [{ publicKey: uov.publicKey }], spentTokens: store, session, ...more });
const shared = () =>
  new Response('news', { headers: { 'cache-control': 'public, s-maxage=60', 'set-cookie': 'a=b' } });
const siteOf = (...options) => originOf(...options).protect(shared);
const paying = (path = '/', more = '', headers = {}, token = mint(uov)) =>
  new Request(SITE + path, {
    headers: { authorization: `PrivateToken token="${base64Url(token)}"${more}`, ...headers },
  });
const cookieOf = (response) => response.headers.getSetCookie().at(-1).split(';')[0];
const visit = (site, cookie, path = '/') => site(new Request(SITE + path, { headers: { cookie } }));
const statusOf = async (...given) => (await visit(...given)).status;

describe('an origin', () => {
  test('gives a guarded cookie, and keeps every response from shared caches', async () => {
    const site = siteOf({});
    const paid = await site(paying());
    expect(paid.headers.getSetCookie()).toEqual([
      'a=b',
      expect.stringMatching(
        /^__Secure-pqveil-\w+=[\w.-]+; Max-Age=300; Path=\/; Secure; HttpOnly; SameSite=Lax$/,
      ),
    ]);
    const next = await visit(site, `user=1; ${cookieOf(paid)}`);
    expect([await next.text(), next.headers.getSetCookie()]).toEqual(['news', ['a=b']]);
    expect(next.headers.get('cache-control')).toBe('private, pqveil-session');
  });

  test('admits exactly maxRequests, over two connections to a store and a restart', async () => {
    const session = { maxRequests: 25 };
    const sites = [siteOf(session), siteOf(session, { spentTokens: secondStore })];
    const cookie = cookieOf(await sites[0](paying()));
    const burst = (servers) =>
      Promise.all(
        Array.from({ length: 18 }, (_, index) => statusOf(servers[index % servers.length], cookie)),
      );
    const statuses = [...(await burst(sites)), ...(await burst([siteOf(session), ...sites]))];
    expect(statuses.filter((status) => status === 200)).toHaveLength(25);
    expect(await statusOf(siteOf(session), cookie)).toBe(401);
  });

  test('refuses a session that is changed, elsewhere, over, or of a withdrawn key', async () => {
    const session = { maxAge: 60, path: ({ url }) => new URL(url).pathname.slice(0, 2) };
    const site = siteOf(session);
    const cookie = cookieOf(await site(paying('/a')));
    const extended = cookie.replace(/=(\d+)/, (_, end) => `=${Number(end) + 1}`);
    for (const [server, given, path] of [
      [site, extended, '/a'],
      [site, `${cookie}A`, '/a'],
      [site, cookie.replace(/=.*/, '=%'), '/a'],
      [site, cookie, '/b'],
      [site, cookie, '/ab'],
      [siteOf(undefined), cookie, '/a'],
      [siteOf(session, { originNames: ['other.example'] }), cookie, '/a'],
      [siteOf(session, { keys: [{ publicKey: mayo.publicKey }] }), cookie, '/a'],
    ])
      expect(await statusOf(server, given, path)).toBe(401);
    expect(await statusOf(site, cookie, '/a/picture')).toBe(200);
    vi.useFakeTimers({ now: Date.now() + 61_000, toFake: ['Date'] });
    expect(await statusOf(site, cookie, '/a')).toBe(401);
  });

  test('spends no token while a session holds', async () => {
    const origin = originOf({});
    const cookie = cookieOf(await origin.protect(shared)(paying()));
    const token = mint(uov);
    expect(await origin.redeem(paying('/', '', { cookie }, token))).toMatchObject({
      ok: true,
      inSession: true,
    });
    expect(await origin.redeem(paying('/', '', {}, token))).toMatchObject({ ok: true });
  });

  test('serves a request that has paid even if its session cannot be stored', async () => {
    const [failure, onError] = [new Error('The disk is full.'), vi.fn()];
    const spentTokens = { ...memoryStore(), lookUp() {}, record: () => Promise.reject(failure) };
    const response = await siteOf({}, { spentTokens, onError })(paying());
    expect([response.status, response.headers.getSetCookie(), onError.mock.calls]).toEqual([
      200,
      ['a=b'],
      [[failure]],
    ]);
  });

  test('tells of a redirect only when it is asked to', async () => {
    const site = originOf({}).protect(() => Response.redirect(`${SITE}/next`, 303));
    expect((await site(paying())).status).toBe(303);
    const told = await site(paying('/', ', redirect="tell"'));
    expect([told.status, told.headers.get('cache-control')]).toEqual([
      200,
      expect.stringMatching(/pqveil-redirect=303$/),
    ]);
  });

  test.each([
    [{ maxAge: 3601 }, {}, 'too-large'],
    [{ maxRequests: 0 }, {}, 'invalid-argument'],
    [{ path: 'articles' }, {}, 'invalid-argument'],
    [{ minutes: 1 }, {}, 'unknown-option'],
    [true, {}, 'invalid-argument'],
    [{}, { spentTokens: memoryStore() }, 'invalid-argument'],
    [{}, { redemptionContext: () => new Uint8Array(32) }, 'invalid-argument'],
    [{}, { pageScript: '//other.example/page.js' }, 'invalid-argument'],
  ])('refuses the session %j with %o', (session, more, code) => {
    expect(() => originOf(session, more)).toThrow(expect.objectContaining({ code }));
  });
});

describe('a client', () => {
  const deployed = (session) => deploy([{ key: uov }], { origin: { spentTokens: store, session } });
  const carried = (sent) =>
    sent
      .filter(({ url }) => url.startsWith(SITE))
      .map(({ headers }) => headers.get('authorization')?.match(/ (\w+)/)[1]);

  test('holds no session unless it is told to', async () => {
    const { client, sent } = deployed({});
    const fetch = client();
    for (const _ of [1, 2]) await fetch(SITE);
    expect(carried(sent)).toEqual([undefined, 'token', 'token']);
  });

  test('pays once for each session, however many requests wait', async () => {
    const { client, sent } = deployed({ maxRequests: 3 });
    const fetch = client({ sessions: true });
    const responses = await Promise.all(Array.from({ length: 8 }, (_, index) => fetch(`${SITE}/${index}`)));
    expect(responses.map(({ status }) => status)).toEqual(Array(8).fill(200));
    expect(carried(sent).filter((what) => what === 'token')).toHaveLength(2);
  });

  test('sends a session only under its path, and only while it lasts', async () => {
    const { client, sent } = deployed({ path: ({ url }) => new URL(url).pathname.slice(0, 2) });
    const fetch = client({ sessions: true });
    for (const path of ['/a', '/a/picture', '/b']) await fetch(SITE + path);
    vi.useFakeTimers({ now: Date.now() + 301_000, toFake: ['Date'] });
    await fetch(`${SITE}/a`);
    expect(carried(sent)).toEqual([undefined, 'token', 'session', undefined, 'token', undefined, 'token']);
  });
});
