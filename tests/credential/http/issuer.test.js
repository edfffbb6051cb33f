import { randomUUID } from 'node:crypto';
import { HolderSecret } from 'pqveil/credential';
import { describe, expect, test } from 'vitest';
import {
  ALICE,
  connect,
  dropReply,
  ISSUER,
  issuerKey,
  issuerOf,
  loginOf,
  SCHEMA,
  withRequest,
} from './support/deployment.js';
import { setClock, sharedStore } from './support/surroundings.js';

const records = await sharedStore();
const [key, nextKey, ageless] = await Promise.all([
  issuerKey(),
  issuerKey(),
  issuerKey({ adult: 'boolean' }),
]);
const issuer = issuerOf(key, records);
const obtain = ({ handle }, person) => connect(handle).client.obtain(loginOf(person));
const code = (code) => ({ code });

describe('issuance', () => {
  test('a person gets their attributes, and renews under the next key with the same secret only', async () => {
    const person = randomUUID();
    let keys = [{ key }];
    const rotating = issuerOf(key, records, { keys: () => keys });
    const { client } = connect(rotating.handle);
    expect(await client.obtain(loginOf(person))).toEqual(ALICE);
    keys = [{ key: nextKey }];
    await expect(obtain(rotating, person)).rejects.toMatchObject(code('wrong-holder'));
    expect(await client.obtain(loginOf(person))).toEqual(ALICE);
  });

  test('of two secrets at once, one is taken', async () => {
    const person = randomUUID();
    const results = await Promise.allSettled([obtain(issuer, person), obtain(issuer, person)]);
    expect(results.map(({ reason }) => reason?.code).sort()).toEqual(['wrong-holder', undefined]);
  });

  test('a request with a bad proof stores no id', async () => {
    const person = randomUUID();
    const network = connect(issuer.handle);
    network.once(withRequest, ({ body, copy }, deliver) =>
      deliver(copy({ body: body.with(-900, body.at(-900) ^ 1) })),
    );
    await expect(network.client.obtain(loginOf(person))).rejects.toMatchObject(code('invalid-request'));
    expect(await obtain(issuer, person)).toEqual(ALICE);
  });

  test('a lost reply is harmless', async () => {
    const login = loginOf(randomUUID());
    const network = connect(issuer.handle);
    network.once(withRequest, dropReply);
    await expect(network.client.obtain(login)).rejects.toMatchObject(code('network-error'));
    expect(await network.client.obtain(login)).toEqual(ALICE);
  });

  test('attributes that change between the steps are offered anew', async () => {
    const [person, days] = [randomUUID(), ['2090-01-01', '2090-01-02']];
    const authorize = () => ({
      person,
      attributes: { ...ALICE, expires: days.length > 1 ? days.shift() : days[0] },
    });
    expect((await obtain(issuerOf(key, records, { authorize }), '')).expires).toBe('2090-01-02');
    let number = 0;
    const restless = issuerOf(key, records, {
      authorize: () => ({ person, attributes: { ...ALICE, number: number++ } }),
    });
    await expect(obtain(restless, '')).rejects.toMatchObject(code('request-mismatch'));
  });

  test('a stranger is refused, and a person with no name is the server’s error', async () => {
    const { client } = connect(issuer.handle);
    await expect(client.obtain({ url: ISSUER, trustDirectory: true })).rejects.toMatchObject(
      code('forbidden'),
    );
    await expect(obtain(issuer, '')).rejects.toThrow(/person must be a string/);
  });

  test.for(['text/plain', 'application/x-www-form-urlencoded', 'multipart/form-data', ''])(
    'a POST of type "%s", which any page can send with cookies, never reaches authorize()',
    async (type) => {
      const network = connect(issuer.handle);
      await network.client.obtain(loginOf(randomUUID()));
      const forged = network.sent.at(-1).copy({ headers: type ? { 'content-type': type } : {} });
      const { handle } = issuerOf(key, records, { authorize: () => expect.unreachable() });
      expect((await handle(forged)).status).toBe(415);
    },
  );
});

describe('keys', () => {
  test('the directory lists those in force, and serves each by its id', async () => {
    const notAfter = new Date('2090-01-01');
    const { handle } = issuerOf(key, records, {
      keys: [
        { key, notAfter },
        { key: nextKey, notBefore: notAfter },
      ],
    });
    const get = (path, method) => handle(new Request(`${ISSUER}${path}`, { method }));
    const { keyId } = key.publicKey;
    expect(await (await get('/credentials')).json()).toEqual({
      keys: [{ keyId, notAfter: notAfter / 1000 }],
    });
    const served = Buffer.from(await (await get(`/credentials/keys/${keyId}`)).arrayBuffer());
    expect(served.equals(key.publicKey.toBytes())).toBe(true);
    expect((await get(`/credentials/keys/${nextKey.publicKey.keyId}`)).status).toBe(404);
    expect((await get('/elsewhere')).status).toBe(404);
    expect((await get('/credentials', 'PUT')).status).toBe(405);
    const empty = issuerOf(key, records, { keys: [] });
    await expect(empty.handle(new Request(`${ISSUER}/credentials`))).rejects.toMatchObject(
      code('unavailable'),
    );
  });

  test('a holder uses only a pinned key of the issuer’s own name, and asks for it with no login', async () => {
    const both = issuerOf(key, records, { keys: [{ key: nextKey }, { key }], path: '/cards' });
    const { client, sent } = connect(both.handle);
    const login = {
      url: `${ISSUER}/cards`,
      headers: { 'x-person': randomUUID() },
      keyIds: [key.publicKey.keyId],
    };
    await client.obtain(login);
    expect(sent[1].url).toContain(key.publicKey.keyId);
    expect(sent.map(({ headers }) => headers.has('x-person'))).toEqual([false, false, true, true]);
    for (const change of [{ keyIds: ['0'.repeat(64)] }, { url: 'https://other.example/cards' }])
      await expect(client.obtain({ ...login, ...change })).rejects.toMatchObject(code('untrusted-key'));
  });

  test('a key that is not the listed one is refused', async () => {
    const network = connect(issuer.handle);
    network.once(
      ({ url }) => url.includes('/keys/'),
      () => new Response(nextKey.publicKey.toBytes()),
    );
    await expect(network.client.obtain(loginOf('x'))).rejects.toMatchObject(code('untrusted-key'));
  });

  test('keys of two names or two schemas cannot serve together', async () => {
    for (const other of [ageless, await issuerKey(SCHEMA, 'other.example')])
      expect(() => issuerOf(key, records, { keys: [{ key }, { key: other }] })).toThrow(
        /same name and the same schema/,
      );
    expect(() => issuerOf(key.publicKey, records)).toThrow(/must be an IssuerKey/);
  });
});

describe('resetHolder()', () => {
  test('takes a new secret only once the longest-lived credential and its scopes are over', async () => {
    const person = randomUUID();
    let expires;
    const dated = issuerOf(key, records, {
      authorize: () => ({ person, attributes: { ...ALICE, expires } }),
    });
    const old = connect(dated.handle).client;
    setClock('2090-01-01');
    for (const day of [2, 3, 4, 5, 6, 9, 7]) {
      expires = `2090-01-0${day}`;
      await old.obtain(loginOf(''));
    }
    expect(await dated.resetHolder({ person, scopeDays: 2 })).toEqual(new Date('2090-01-12T01:00Z'));
    await expect(old.obtain(loginOf(''))).rejects.toMatchObject(code('wrong-holder'));
    setClock('2090-01-12T00:59Z');
    await expect(obtain(dated, '')).rejects.toMatchObject({ code: 'wrong-holder', retryAfter: 60 });
    setClock('2090-01-12T01:00Z');
    await obtain(dated, '');
    await expect(old.obtain(loginOf(''))).rejects.toMatchObject(code('wrong-holder'));
  });

  test('needs allowSecondIdentity where credentials never expire', async () => {
    const person = randomUUID();
    const lasting = issuerOf(ageless, records, {
      authorize: () => ({ person, attributes: { adult: true } }),
    });
    await expect(lasting.resetHolder({ person, scopeDays: 0 })).rejects.toMatchObject(code('not-found'));
    await obtain(lasting, '');
    await expect(lasting.resetHolder({ person })).rejects.toMatchObject(code('invalid-argument'));
    await expect(lasting.resetHolder({ person, scopeDays: 0 })).rejects.toMatchObject(code('forbidden'));
    await lasting.resetHolder({ person, allowSecondIdentity: true });
    const secret = await HolderSecret.generate();
    expect(await connect(lasting.handle).client.obtain(loginOf(''), { secret })).toEqual({ adult: true });
    expect(secret.issuer).toBe('id.example');
  });
});
