import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { ageAtLeast, HolderSecret, PqveilError } from 'pqveil/credential';
import { createCredentialClient } from 'pqveil/credential/http';
import { toNodeListener } from 'pqveil/node';
import { VerifierPool } from 'pqveil/pool';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  ALICE,
  connect,
  dropReply,
  dropRequest,
  guardOf,
  ISSUER,
  issuerKey,
  issuerOf,
  loginOf,
  SITE,
  verdictOf,
  withBody,
  withJson,
  withProof,
} from './support/deployment.js';
import { setClock, sharedStore } from './support/surroundings.js';

const records = await sharedStore();
const [key, nextKey] = await Promise.all([issuerKey(), issuerKey()]);
const bothKeys = [{ publicKey: nextKey.publicKey }, { publicKey: key.publicKey }];
const TWICE_A_DAY = { rateLimit: { limit: 2, per: 'day' } };

/** A new person, unless one is given, at a site whose handler is a spy. */
async function visit(
  options,
  { person = randomUUID(), secret, under = key, respond = () => new Response('in') } = {},
) {
  const handler = vi.fn(respond);
  const site = guardOf(key, records, options).protect(handler);
  const issuer = issuerOf(under, records);
  const network = connect((request) => (request.url.startsWith(ISSUER) ? issuer.handle : site)(request));
  await network.client.obtain(loginOf(person), { secret });
  const go = (init, url = SITE) => network.client.fetch(url, init);
  return Object.assign(network, { site, handler, go, shown: () => handler.mock.lastCall[1] });
}

/** The client's next request with a proof, which never arrives. */
async function held(network, ...given) {
  network.once(withProof, dropRequest);
  await expect(network.go(...given)).rejects.toMatchObject({ code: 'network-error' });
  return network.sent.at(-1);
}

describe('policies', () => {
  test('the handler gets the request as it was made, and exactly what was disclosed', async () => {
    setClock('2090-05-06T07:08Z');
    const respond = async (request) =>
      Response.json([request.method, request.headers.get('content-type'), await request.text()]);
    const { go, shown } = await visit({ policy: { disclose: ['number', 'country'] } }, { respond });
    const response = await go({ method: 'PUT', body: 'é', headers: { 'content-type': 'a/b; c="d"' } });
    expect(await response.json()).toEqual(['PUT', 'a/b; c="d"', 'é']);
    expect(response.headers.get('cache-control')).toMatch(/^private/);
    expect(shown()).toEqual({
      disclosed: { country: 'FR', number: ALICE.number },
      policy: { disclose: ['number', 'country'], where: { expires: { atLeast: '2090-05-06' } } },
    });
  });

  test('an age holds from the birthday, and midnight voids no challenge', async () => {
    const policy = ({ now }) => ({ where: { born: ageAtLeast(18, { timeZone: 'Europe/Paris', now }) } });
    const network = await visit({ policy });
    setClock('2040-03-01T22:59:59Z');
    await expect(network.go()).rejects.toMatchObject({ code: 'unsatisfied', attribute: 'born' });
    setClock('2040-03-01T23:00:00Z');
    expect(await verdictOf(network.go())).toBe(200);
    setClock('2040-03-02T22:59:59Z');
    const sent = await held(network);
    setClock('2040-03-02T23:00:30Z');
    expect(await verdictOf(network.site(sent.copy()))).toBe(200);
  });

  test.for([{}, { where: { expires: { atLeast: '2000-01-01' } } }])(
    'expiry is bounded under %j',
    async (policy) => {
      const { go } = await visit({ policy });
      setClock('2099-12-31T23:59:59Z');
      expect(await verdictOf(go())).toBe(200);
      setClock('2100-01-01T00:00:00Z');
      await expect(go()).rejects.toMatchObject({ code: 'unsatisfied', attribute: 'expires' });
    },
  );

  test.for([
    [{ policy: undefined }, /options of policy/],
    [{ policy: { where: { age: { atLeast: 18 } } } }, /"age"/],
    [{ policy: { pseudonym: true, ...TWICE_A_DAY } }, /not both/],
    [{ policy: { rateLimit: { limit: 1, per: 'year' } } }, /per must be/],
    [{ policy: { rateLimit: { limit: 0, per: 'day' } } }, /limit must be/],
    [{ origin: 'site.example' }, /origin must be/],
    [{ origin: `${SITE}/app` }, /origin must be/],
    [{ records: { claim: () => true } }, /records must be/],
    [{ maxAge: 3601 }, /at most 3600/],
    [{ polcy: {} }, /no option "polcy"/],
  ])('%j is refused at once', ([options, message]) => {
    expect(() => guardOf(key, records, options)).toThrow(message);
  });
});

describe('a stolen showing', () => {
  test('is good for its own request alone, and once', async () => {
    const network = await visit();
    const sent = await held(network, { method: 'POST', body: 'abc' }, `${SITE}/a?b`);
    const retyped = new Headers(sent.headers);
    retyped.set('authorization', retyped.get('authorization').replace('text/plain', 'text/html'));
    const others = [
      sent.copy({}, `${SITE}/b?b`),
      sent.copy({}, `${SITE}/a?c`),
      sent.copy({ method: 'PUT' }),
      sent.copy({ body: sent.body.with(-1, 0) }),
      sent.copy({ headers: retyped }),
    ];
    for (const request of others) expect(await verdictOf(network.site(request))).toBe('401 invalid-token');
    // The URL, and so the Host header, still names the first site.
    const elsewhere = guardOf(key, records, { origin: 'https://other.example' }).protect(network.handler);
    expect(await verdictOf(elsewhere(sent.copy()))).toBe('401 invalid-token');
    const verdicts = await Promise.all([1, 2, 3].map(() => verdictOf(network.site(sent.copy()))));
    expect(verdicts.sort()).toEqual([200, '409 already-used', '409 already-used']);
    expect(network.handler).toHaveBeenCalledOnce();
  });

  test('cannot be altered, and leaves no record until it is valid and fresh', async () => {
    setClock('2090-01-01T00:00Z');
    const watched = { lookUp: (address) => records.lookUp(address), record: vi.fn() };
    const network = await visit({ records: watched, policy: { disclose: ['country'], pseudonym: true } });
    const sent = await held(network);
    function verdict(change) {
      const frame = withJson(sent.body, (json) => JSON.stringify({ ...JSON.parse(json), ...change }));
      return verdictOf(network.site(withBody(sent, frame)));
    }
    const other = 'a'.repeat(64);
    const time = Date.now() / 1000;
    for (const change of [
      { nonce: other },
      { tag: other },
      { tag: undefined },
      { time: time - 1 },
      { time: '1' },
    ])
      expect(await verdict(change)).toBe('401 invalid-token');
    for (const disclosed of [{ country: 'DE' }, { country: 'FR', born: ALICE.born }, {}, null])
      expect(await verdict({ disclosed })).toBe('401 invalid-token');
    expect(await verdict({ keyId: other })).toBe('401 wrong-key');
    for (const now of ['2089-12-31T23:59:54Z', '2090-01-01T00:05:01Z']) {
      setClock(now);
      expect(await verdict({})).toBe('401 expired');
    }
    expect(watched.record).not.toHaveBeenCalled();
  });
});

describe('tags', () => {
  test('a pseudonym is one for each person and scope, whatever the key', async () => {
    const alice = { person: randomUUID(), secret: await HolderSecret.generate() };
    async function pseudonymOf(holder, pseudonym = true) {
      const { go, shown } = await visit({ keys: bothKeys, policy: { pseudonym } }, holder);
      await go();
      return shown().pseudonym;
    }
    const first = await pseudonymOf(alice);
    expect(await pseudonymOf({ ...alice, under: nextKey })).toBe(first);
    expect(new Set([first, await pseudonymOf({}), await pseudonymOf(alice, { scope: 'poll' })]).size).toBe(3);
  });

  test('an allowance outlasts the holder’s counters and the key, and returns the next day', async () => {
    setClock('2090-01-01T23:00Z');
    const alice = { person: randomUUID(), secret: await HolderSecret.generate() };
    const options = { keys: bothKeys, policy: TWICE_A_DAY };
    expect(await verdictOf((await visit(options, alice)).go())).toBe(200);
    const again = await visit(options, { ...alice, under: nextKey });
    expect(await verdictOf(again.go())).toBe(200);
    expect(again.shown()).toMatchObject({
      pseudonym: undefined,
      tag: expect.stringMatching(/^[\da-f]{64}$/),
    });
    await expect(again.go()).rejects.toMatchObject({ code: 'rate-limited', retryAfter: 3600 });
    expect(again.handler).toHaveBeenCalledOnce();
    setClock('2090-01-02T00:00Z');
    expect(await verdictOf(again.go())).toBe(200);
  });

  test.for([
    ['hour', 'hour:2092-02-29T13', '2092-02-29T14:00Z'],
    ['week', 'week:2092-02-25T00', '2092-03-03T00:00Z'],
    ['month', 'month:2092-02-01T00', '2092-03-01T00:00Z'],
  ])('an epoch of one %s follows the calendar', async ([per, epoch, end]) => {
    setClock('2092-02-29T13:30Z');
    const { go, shown } = await visit({ policy: { rateLimit: { limit: 1, per, scope: 'posts' } } });
    await go();
    expect(shown().policy.rateLimit).toEqual({ scope: `site.example/posts/1-per-${per}`, epoch, limit: 1 });
    await expect(go()).rejects.toMatchObject({ retryAfter: (new Date(end) - Date.now()) / 1000 });
  });

  test('a retry after a lost reply is told so, even late, and costs nothing', async () => {
    setClock('2090-01-01T00:00Z');
    const network = await visit({ policy: TWICE_A_DAY });
    network.once(withProof, dropReply);
    await expect(network.go()).rejects.toMatchObject({ code: 'network-error' });
    setClock('2090-01-01T09:00Z');
    expect(await verdictOf(network.go())).toBe('409 already-used');
    expect(await verdictOf(network.go())).toBe(200);
    expect(network.handler).toHaveBeenCalledTimes(2);
  });

  test('of two showings at once with one counter, one gets in', async () => {
    setClock('2090-01-01T00:00Z');
    const alice = { person: randomUUID(), secret: await HolderSecret.generate() };
    const devices = [
      await visit({ policy: TWICE_A_DAY }, alice),
      await visit({ policy: TWICE_A_DAY }, alice),
    ];
    const sent = [await held(devices[0]), await held(devices[1])];
    const verdicts = await Promise.all(sent.map(({ copy }) => verdictOf(devices[0].site(copy()))));
    expect(verdicts.sort()).toEqual([200, '401 already-spent']);
  });

  test('a showing that expired on its way costs nothing', async () => {
    setClock('2090-01-01T00:00Z');
    const network = await visit({ policy: { rateLimit: { limit: 1, per: 'day' } } });
    await held(network);
    setClock('2090-01-01T09:00Z');
    expect(await verdictOf(network.go())).toBe(200);
  });

  test.for([
    [{ pseudonym: { scope: 'other.example' } }, 'forbidden'],
    [{ pseudonym: { scope: 'site.example.org' } }, 'forbidden'],
    [{ rateLimit: { scope: 'site.example', epoch: 'day:2020-01-01T00', limit: 1 } }, 'wrong-epoch'],
    [{ rateLimit: { scope: 'site.example', epoch: 'visitor 17', limit: 1 } }, 'wrong-epoch'],
  ])('a holder proves nothing for %j', async ([policy, code]) => {
    const network = await visit();
    network.intercept = async (_, deliver) => {
      const response = await deliver();
      const { challenge } = await response.json();
      return new Response(JSON.stringify({ challenge: { ...challenge, policy } }), response);
    };
    await expect(network.go()).rejects.toMatchObject({ code });
    expect(network.sent.filter(withProof)).toEqual([]);
  });
});

describe('failures', () => {
  test('a full verifier gives 503, and the same showing then passes', async () => {
    const verifyShowing = vi.fn(async ({ publicKey, ...showing }) => publicKey.verify(showing));
    verifyShowing.mockRejectedValueOnce(new PqveilError('busy', 'Full.'));
    const { go, sent } = await visit({
      verifier: { verifyShowing },
      policy: { rateLimit: { limit: 1, per: 'day' } },
    });
    expect([await verdictOf(go()), await verdictOf(go())]).toEqual(['503 busy', 200]);
    expect(verifyShowing).toHaveBeenCalledTimes(2);
    expect(Buffer.compare(...sent.filter(withProof).map(({ body }) => body))).toBe(0);
  });

  test('a record that was stored and then failed still lets its showing in', async () => {
    const record = vi.fn((entry) => records.record(entry));
    record.mockImplementationOnce((entry) => records.record(entry).then(dropRequest));
    const { go } = await visit({ records: { record, lookUp: (address) => records.lookUp(address) } });
    expect(await verdictOf(go())).toBe(200);
  });

  test('a failed store or policy lets nobody in', async () => {
    for (const options of [
      { records: { record: dropRequest, lookUp: dropRequest } },
      { policy: () => undefined },
    ]) {
      const onError = vi.fn();
      const { go, handler } = await visit({ ...options, onError });
      expect(await verdictOf(go())).toBe('503 unavailable');
      expect([handler.mock.calls.length, onError.mock.calls.length]).toEqual([0, 1]);
    }
  });

  test('a body past the limit gets 413', async () => {
    const { go } = await visit({ maxBodyBytes: 3 });
    expect(await verdictOf(go({ method: 'POST', body: 'abc' }))).toBe(200);
    expect(await verdictOf(go({ method: 'POST', body: 'abcd' }))).toBe('413 too-large');
  });
});

test('GET, HEAD, POST and a redirect pass through node:http, with check() and a pool', async () => {
  const issuer = issuerOf(key, records);
  const server = createServer(
    toNodeListener(async (request) => {
      const { pathname } = new URL(request.url);
      if (pathname.startsWith('/credentials')) return issuer.handle(request);
      const result = await guard.check(request);
      if (!result.ok) return result.response;
      if (pathname === '/away') return result.respond(Response.redirect(`${origin}/there`, 303));
      return result.respond(new Response(`${result.request.method} ${await result.request.text()}`));
    }),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const verifier = await VerifierPool.create({ workers: 1 });
  onTestFinished(() => verifier.close());
  const guard = guardOf(key, records, { origin, verifier });
  const client = createCredentialClient();
  await client.obtain({ ...loginOf(randomUUID()), url: origin, name: 'id.example' });
  const textOf = async (init) => (await client.fetch(`${origin}/é?q=a b`, init)).text();
  expect([await textOf(), await textOf({ method: 'POST', body: 'x' })]).toEqual(['GET ', 'POST x']);
  expect((await client.fetch(origin, { method: 'HEAD' })).status).toBe(200);
  const moved = await client.fetch(`${origin}/away`);
  expect([moved.status, moved.headers.get('location')]).toEqual([303, `${origin}/there`]);
});

test('a showing opens a session that has its facts, for its own policy and key, and so many requests', async () => {
  const session = { maxRequests: 2 };
  const policy = { disclose: ['country', 'number'], pseudonym: true };
  const { go, shown, site } = await visit({ policy, session });
  const [cookie] = (await go()).headers.getSetCookie();
  expect(cookie).toMatch(/; Secure; HttpOnly; SameSite=Lax$/);
  const first = shown();
  const resume = (server) => server(new Request(SITE, { headers: { cookie: cookie.split(';')[0] } }));
  for (const other of [
    { policy: { ...policy, where: { born: { atMost: '2023-01-01' } } } },
    { keys: [{ publicKey: nextKey.publicKey }] },
    { origin: 'https://other.example' },
  ]) {
    const elsewhere = guardOf(key, records, { policy, session, ...other }).protect(() => new Response());
    expect(await verdictOf(resume(elsewhere))).toBe('401 token-required');
  }
  expect((await resume(site)).headers.get('cache-control')).toBe('private, pqveil-session');
  expect(shown()).toEqual({ ...first, inSession: true });
  expect([await verdictOf(resume(site)), await verdictOf(resume(site))]).toEqual([200, '401 token-required']);
});
