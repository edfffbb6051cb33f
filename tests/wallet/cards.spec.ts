// Many-show credentials in a wallet, against the real issuer and guards.
import { expect } from '@playwright/test';
import { IssuerKey } from 'pqveil/credential';
import { SCHEMA } from './support/card-servers.js';
import { backUp, pinCards, restore, test } from './support/cards.js';
import { openTab } from './support/library.js';

test('a card is shown with consent, without cookies, and the history says what was learned', async ({
  page,
  servers,
}) => {
  await openTab(page);
  expect(
    await page.evaluate(async () => [
      await wallet.cards.list(),
      await window.kit.show('forum.localhost/open'),
    ]),
  ).toEqual([[], 200]);
  expect(servers.wasmRequests).toEqual([]);

  const seen = await page.evaluate(async (key) => {
    const { get, show, questions } = window.kit;
    await wallet.cards.pin({ url: 'http://id.localhost', keys: [key] });
    let changes = 0;
    wallet.addEventListener('change', () => changes++);
    const card = await get();
    const sent: string[] = [];
    const { fetch } = window;
    window.fetch = (request, init) => {
      sent.push((request as Request).credentials);
      return fetch(request, init);
    };
    const status = await show('bar.localhost/door');
    return {
      card,
      status,
      sent,
      changes,
      questions,
      history: await wallet.cards.history(),
      tokens: await wallet.history(),
    };
  }, servers.keys.card.publicKey.toText());
  expect(seen).toMatchObject({
    card: { issuer: 'id.localhost', attributes: { born: '1990-05-17', student: true, entry: 2n ** 63n } },
    status: 200,
    sent: ['omit', 'omit'],
    history: [{ type: 'shown', origin: 'http://bar.localhost', outcome: 'accepted' }, { type: 'issued' }],
    tokens: [],
  });
  expect(seen.changes).toBeGreaterThan(1);
  const texts = seen.questions[0]?.texts;
  expect(texts).toEqual([
    expect.stringContaining('id.localhost'),
    'Your "student" is true.',
    expect.stringMatching(/"born" is on or before/),
  ]);
  expect(seen.history[0]).toMatchObject({ learned: texts?.map((text) => ({ text })) });
  expect(servers.admitted.map(({ disclosed }) => disclosed)).toEqual([{ student: true }]);
  expect(
    servers.seen
      .filter(({ headers }) => headers.has('referer') && !headers.has('authorization'))
      .map(({ url }) => url),
  ).toEqual([]);
  expect(servers.wasmRequests).toEqual([expect.stringMatching(/credential_bg/)]);
});

test('declining, not qualifying and having no card all look the same to the site', async ({
  tab,
  servers,
}) => {
  const seen = await tab.evaluate(async () => {
    const { get, show, questions } = window.kit;
    const door = 'bar.localhost/door';
    const codes = [await show(door)];
    await get('child');
    codes.push(await show(door), await show('bar.localhost/me', {}, false));
    codes.push(await show('bar.localhost/me', {}, 'yes' as never));
    const attribute = await wallet.cards
      .fetch(`http://${door}`, { consent: () => true })
      .catch((error) => error.attribute);
    return { codes, attribute, obstacles: questions.map(({ obstacle }) => obstacle) };
  });
  expect(seen).toEqual({
    codes: ['no-credential', 'unsatisfied', 'declined', 'declined'],
    attribute: 'born',
    obstacles: ['no-credential', 'unsatisfied', undefined, undefined],
  });
  const atSite = servers.seen.filter(({ url }) => url.includes('bar.localhost'));
  expect(atSite.map(({ hasProof }) => hasProof)).toEqual([false, false, false, false, false]);
});

test("a site cannot use another's scope, another epoch or a second limit", async ({ tab, servers }) => {
  const post = () => tab.evaluate(() => window.kit.post('hello'));
  await tab.evaluate(() => window.kit.get());
  expect(await post()).toBe(200);
  const edits = [
    ['forbidden', { scope: 'bar.localhost' }],
    ['forbidden', { scope: 'forum.localhost.example' }],
    ['wrong-epoch', { epoch: 'month:2001-01-01T00' }],
    ['forbidden', { limit: 4 }],
  ] as const;
  for (const [code, change] of edits) {
    servers.edit = ({ policy }) => Object.assign(policy.rateLimit, change);
    expect(await post(), JSON.stringify(change)).toBe(code);
  }
  expect(await tab.evaluate(() => window.kit.questions.length)).toBe(1);
  expect(servers.proofsAt('forum.localhost')).toBe(1);
});

test('two tabs make one secret, and never use one counter', async ({ tab, servers, context }) => {
  const tabs = [tab, await openTab(await context.newPage())];
  const [mine, theirs] = await Promise.all(tabs.map((each) => each.evaluate(() => window.kit.get())));
  expect(mine?.id).toBe(theirs?.id);

  const posts = tabs.map((each, at) =>
    each.evaluate((at) => Promise.all(['same', `${at}a`, `${at}b`].map(window.kit.post)), at),
  );
  expect((await Promise.all(posts)).flat().sort()).toEqual([
    200,
    200,
    200,
    'rate-limited',
    'rate-limited',
    'rate-limited',
  ]);
  expect(servers.proofsAt('forum.localhost')).toBe(3);
  expect(await tab.evaluate(() => wallet.cards.allowances())).toMatchObject([
    { issuer: 'id.localhost', scope: 'forum.localhost/3-per-month', limit: 3, left: 0 },
  ]);
});

test('pseudonyms and counters outlast a reload, a restart, a discarded card and a new key', async ({
  tab,
  servers,
}) => {
  const visit = () =>
    tab.evaluate(async () => {
      const { show, post } = window.kit;
      return [await show('forum.localhost/me'), await show('bar.localhost/me'), await post('hello')];
    });
  // The issuer keeps the holder id although its reply is lost, so only a stored secret can try again.
  servers.lose = 'reply';
  expect(await tab.evaluate(() => window.kit.codeOf(window.kit.get()))).toBe('http-error');
  await openTab(tab);
  const { id } = await tab.evaluate(() => window.kit.get());
  expect(await visit()).toEqual([200, 200, 200]);

  const next = await IssuerKey.generate({ name: 'id.localhost', schema: SCHEMA });
  servers.issuerKeys = [next];
  await servers.restart();
  await openTab(tab);
  expect(await visit()).toEqual(['untrusted-key', 'untrusted-key', 'untrusted-key']);
  const seen = await tab.evaluate(
    async ({ id, key }) => {
      const renew = () => wallet.cards.renew({ id, headers: { authorization: 'alice' } });
      const refusal = await window.kit.codeOf(renew());
      await wallet.cards.pin({ url: 'http://id.localhost', keys: [key] });
      const before = await wallet.cards.list();
      await wallet.cards.discard({ id: (await renew()).id });
      const between = await wallet.cards.list();
      await window.kit.get();
      return { refusal, before, between };
    },
    { id, key: next.publicKey.toText() },
  );
  expect(seen).toMatchObject({ refusal: 'untrusted-key', before: [{ isPinned: false }], between: [] });
  expect(await visit()).toEqual([200, 200, 200]);
  const [forum, bar, , forumLater, barLater] = servers.admitted.map(({ pseudonym }) => pseudonym);
  expect([forumLater, barLater]).toEqual([forum, bar]);
  expect(forum).not.toBe(bar);
  expect(await tab.evaluate(() => wallet.cards.allowances())).toMatchObject([{ left: 1 }]);
});

test('a lost or expired showing costs no second counter, and posts once', async ({ tab, servers }) => {
  const post = (text: string) => tab.evaluate((text) => window.kit.post(text), text);
  await tab.evaluate(() => window.kit.get());
  servers.lose = 'request';
  expect(await post('one')).toBe(502);
  servers.lose = 'reply';
  expect(await post('two')).toBe(502);
  servers.edit = (challenge) => {
    challenge.time -= 301;
    servers.edit = undefined;
  };
  expect(await post('three')).toBe(200);

  await servers.restart();
  await openTab(tab);
  expect([await post('one'), await post('two'), await post('one')]).toEqual([200, 409, 'rate-limited']);
  expect(servers.admitted).toHaveLength(3);
  const seen = await tab.evaluate(async () => ({
    questions: window.kit.questions,
    history: await wallet.cards.history(),
  }));
  expect(seen.questions.map(({ isRetry }) => isRetry)).toEqual([true, true, false]);
  expect(seen.questions.map(({ texts }) => texts.join().includes('earlier attempt'))).toEqual([
    true,
    true,
    false,
  ]);
  expect(seen.history.map((entry) => ('outcome' in entry ? entry.outcome : entry.type))).toEqual([
    'accepted',
    'refused',
    'accepted',
    'accepted',
    'issued',
  ]);
});

test('a reply that is lost as its epoch ends posts once', async ({ tab, servers }) => {
  await tab.evaluate(() => window.kit.get());
  servers.lose = 'reply';
  expect(await tab.evaluate(() => window.kit.post('one'))).toBe(502);
  const status = await tab.evaluate(async () => {
    const { post, dump, load, Wallet } = window.kit;
    const stored = await dump('pqveil-wallet/main');
    await load('pqveil-wallet/copy', stored.replaceAll(/month:\d{4}/g, 'month:2001'));
    globalThis.wallet = await Wallet.open({ name: 'copy' });
    return post('one');
  });
  expect([status, servers.admitted.length]).toEqual([409, 1]);
});

test('a page that the browser asks for twice is still read', async ({ tab, servers }) => {
  const status = await tab.evaluate(async () => {
    await window.kit.get();
    const { fetch } = window;
    window.fetch = async (input, init) => {
      const request = input as Request;
      if (request.method === 'POST') {
        window.fetch = fetch;
        await fetch(request.clone(), init);
      }
      return fetch(request, init);
    };
    return window.kit.show('bar.localhost/door');
  });
  expect([status, servers.proofsAt('bar.localhost')]).toEqual([200, 3]);
});

test('counters are chosen in no order, and those of old epochs are dropped', async ({ tab, servers }) => {
  servers.limit = 65_536;
  const counters = await tab.evaluate(async () => {
    const { get, post, dump, load, Wallet } = window.kit;
    await get();
    await post('one');
    const stored = JSON.parse(await dump('pqveil-wallet/main'));
    const { records } = stored.stores.find(({ name }: { name: string }) => name === 'counters');
    records.push({ ...records[0], id: 'old', endsAt: Date.now() - 2 * 86_400_000 });
    await load('pqveil-wallet/copy', JSON.stringify(stored));
    globalThis.wallet = await Wallet.open({ name: 'copy' });
    await post('two');
    await post('three');
    const { stores } = JSON.parse(await dump('pqveil-wallet/copy'));
    return stores.find(({ name }: { name: string }) => name === 'counters').records;
  });
  expect(counters).toHaveLength(1);
  const [first, , last] = counters[0].used;
  expect(last - first).toBeGreaterThan(2);
});

test('an old backup frees no counter, and a second device asks before it tries another', async ({
  tab,
  servers,
}) => {
  servers.limit = 2;
  await tab.evaluate(() => window.kit.get());
  await tab.evaluate(() => window.kit.post('one'));
  const old = await backUp(tab);
  await tab.evaluate(() => window.kit.post('two'));
  expect(await restore(tab, old)).toMatchObject({ cards: 0 });
  expect(await tab.evaluate(() => window.kit.post('three'))).toBe('rate-limited');
  expect(servers.proofsAt('forum.localhost')).toBe(2);

  await openTab(tab, 'second device');
  expect(await restore(tab, old)).toMatchObject({ cards: 1 });
  const seen = await tab.evaluate(async () => [
    await window.kit.post('three'),
    window.kit.questions,
    await wallet.cards.list(),
  ]);
  expect(seen).toMatchObject([
    'rate-limited',
    [
      { left: 1, isRetry: false, obstacle: undefined },
      { left: 0, isRetry: true, obstacle: 'rate-limited' },
    ],
    [{ attributes: { entry: 2n ** 63n }, isPinned: true }],
  ]);
});

test('a restore keeps both secrets of one issuer, and changes no pseudonym', async ({ tab, servers }) => {
  const pseudonym = async (card?: string) => {
    expect(await tab.evaluate((card) => window.kit.show('forum.localhost/me', { card }), card)).toBe(200);
    return servers.admitted.at(-1).pseudonym;
  };
  const alices = await tab.evaluate(() => window.kit.get('alice'));
  const alice = await pseudonym();
  const bytes = await backUp(tab);

  await pinCards(await openTab(tab, 'second device'), servers);
  expect(await tab.evaluate(() => window.kit.codeOf(window.kit.get('alice')))).toBe('wrong-holder');
  const bobs = await tab.evaluate(() => window.kit.get('bob'));
  const bob = await pseudonym();
  await restore(tab, bytes);
  const renewed = await tab.evaluate(async () => [
    (await window.kit.get('bob')).id,
    (await window.kit.get('alice')).id,
  ]);
  expect(renewed).toEqual([bobs.id, alices.id]);
  expect([await pseudonym(), await pseudonym(alices.id)]).toEqual([bob, alice]);
  expect(bob).not.toBe(alice);
});

test('bad input says what is wrong', async ({ tab, servers }) => {
  const { card, balance } = servers.keys;
  const codes = await tab.evaluate(
    async ({ key, balanceKey }) => {
      const { cards, credits } = wallet;
      const [url, door, consent] = ['http://id.localhost', 'http://bar.localhost/door', () => true];
      const stop = new AbortController();
      const neverAnswer = () => new Promise<boolean>(() => stop.abort());
      const calls = [
        ['untrusted-key', () => cards.pin({ url: 'http://bar.localhost', keys: [key] })],
        ['wrong-scheme', () => cards.pin({ url: 'http://shop.localhost', keys: [balanceKey] })],
        ['too-many-keys', () => cards.pin({ url, keys: Array(5).fill(key) })],
        ['invalid-argument', () => cards.pin({ url: 'id.localhost', keys: [key] })],
        ['untrusted-key', () => cards.get({ issuer: 'bar.localhost' })],
        ['forbidden', () => cards.get({ issuer: 'id.localhost' })],
        ['unknown-option', () => cards.get({ issuer: 'id.localhost', header: {} } as never)],
        ['not-found', () => cards.renew({ id: 'none' })],
        ['invalid-argument', () => cards.fetch(door, undefined as never)],
        ['invalid-argument', () => cards.fetch(door, {} as never)],
        ['invalid-argument', () => cards.fetch(door, { consent, body: 'in a GET' })],
        ['not-found', () => cards.fetch(door, { consent, card: 'none' })],
        ['aborted', () => cards.fetch(door, { consent: neverAnswer, signal: stop.signal })],
        ['wrong-kind', () => cards.fetch('http://shop.localhost/article', { consent })],
        ['wrong-kind', () => credits.fetch(door, { consent })],
        ['forbidden', () => credits.buy({ issuer: 'shop.localhost', order: 'unpaid' })],
        ['too-large', () => credits.buy({ issuer: 'shop.localhost', order: 'x'.repeat(2000) })],
        [
          'untrusted-key',
          () => cards.unpin({ issuer: 'id.localhost' }).then(() => cards.fetch(door, { consent })),
        ],
      ] as const;
      const found = [];
      for (const [, call] of calls) found.push(await window.kit.codeOf(call()));
      return { found, expected: calls.map(([code]) => code), orders: await credits.orders() };
    },
    { key: card.publicKey.toText(), balanceKey: balance.publicKey.toText() },
  );
  expect(codes.found).toEqual(codes.expected);
  expect(codes.orders).toEqual([]);
});
