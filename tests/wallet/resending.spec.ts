// A retry costs no second token, and a token links no requests but the tries of one.
import { expect, type Page, type Route } from '@playwright/test';
import { generateNextKey } from 'pqveil/privacy-pass';
import { counts, openTab, pin, test } from './support/library.js';

const topUp = (tab: Page, count: number) =>
  tab.evaluate((count) => wallet.topUp({ ...window.kit.site, count }), count);
const post = (tab: Page, body = 'A note') =>
  tab.evaluate(async (body) => {
    const response = await wallet.fetch('/article', { method: 'POST', body }).catch(() => undefined);
    return response?.status ?? 'no answer';
  }, body);

/** Stands in for the site, once, at the next request that has a token. */
async function intercept(tab: Page, answer: (route: Route) => unknown): Promise<void> {
  let isDone = false;
  await tab.route('**/article', (route) => {
    if (isDone || !route.request().headers().authorization) return route.fallback();
    isDone = true;
    return answer(route);
  });
}

test('a retry gets the same token, and another request never does', async ({ tab, server }) => {
  await topUp(tab, 3);
  for (const status of [429, 502, 503]) {
    await intercept(tab, (route) => route.fulfill({ status }));
    expect([await post(tab), await counts(tab)]).toEqual([status, [0, 2, 1]]);
  }
  await intercept(tab, (route) => route.abort());
  expect([await post(tab), await counts(tab)]).toEqual(['no answer', [0, 2, 1]]);
  await new Promise((sent) => intercept(tab, sent).then(() => post(tab).catch(() => {})));
  await openTab(tab);
  await expect.poll(() => tab.evaluate(() => wallet.undelivered())).toHaveLength(1);
  expect([await post(tab), await counts(tab)]).toEqual([200, [0, 2, 0]]);

  await intercept(tab, (route) => route.fulfill({ status: 429 }));
  await post(tab, 'Failed');
  expect([await post(tab, 'Another'), await counts(tab)]).toEqual([200, [0, 0, 1]]);
  expect([await post(tab, 'The last'), await counts(tab)]).toEqual([401, [0, 0, 1]]);
  expect([await post(tab, 'Failed'), await counts(tab)]).toEqual([200, [0, 0, 0]]);
  expect([server.nonces.length, new Set(server.nonces).size]).toEqual([3, 3]);
});

test('a token is not resent after an answer or an hour, and a spent one is replaced', async ({
  tab,
  server,
}) => {
  await topUp(tab, 2);
  await tab.evaluate(() => window.kit.loseReply());
  expect([await post(tab), await post(tab), await counts(tab)]).toEqual(['no answer', 200, [0, 0, 0]]);
  expect(await tab.evaluate(() => wallet.history())).toMatchObject([
    { outcome: 'accepted' },
    { outcome: 'accepted' },
    {},
  ]);
  expect(server.nonces[1]).toBe(server.nonces[0]);

  await topUp(tab, 1);
  await intercept(tab, (route) => route.fulfill({ status: 200 }));
  await post(tab);
  await openTab(tab);
  expect([await post(tab), await counts(tab)]).toEqual([401, [0, 0, 1]]);

  await topUp(tab, 2);
  await intercept(tab, (route) => route.fulfill({ status: 429 }));
  await post(tab);
  await tab.clock.setFixedTime(Date.now() + 3_600_000);
  expect([await post(tab), await counts(tab)]).toEqual([200, [0, 0, 2]]);
});

test("a read's token is resent for three minutes, and a fingerprint goes when its time is up", async ({
  tab,
}) => {
  const fingerprints = async () =>
    (await tab.evaluate(() => window.kit.dump('pqveil-wallet/main'))).match(/"request": ?"/g)?.length ?? 0;
  const read = () => tab.evaluate(async () => (await wallet.fetch('/article')).status);
  await topUp(tab, 2);
  await intercept(tab, (route) => route.fulfill({ status: 429 }));
  await post(tab);
  // Only the wallet's long timers are held, for the test to fire.
  const timers = await tab.evaluateHandle(() => {
    const held: (() => void)[] = [];
    const { setTimeout } = window;
    const hold = (work: () => void, wait = 0) => (wait > 60_000 ? -held.push(work) : setTimeout(work, wait));
    Object.assign(window, { setTimeout: hold });
    return held;
  });
  const skip = (milliseconds: number) =>
    tab.evaluate((milliseconds) => {
      const { now } = Date;
      Date.now = () => now() + milliseconds;
    }, milliseconds);
  for (const wait of [120_000, 60_000]) {
    await intercept(tab, (route) => route.fulfill({ status: 404 }));
    expect([await read(), await counts(tab)]).toEqual([404, [0, 0, 2]]);
    await skip(wait);
  }
  expect([await read(), await fingerprints()]).toEqual([401, 2]);
  await timers.evaluate((held) => held[0]?.());
  await expect.poll(fingerprints).toBe(1);

  await tab.evaluate(() => wallet.close());
  await skip(3_600_000);
  await tab.evaluate(async () => {
    globalThis.wallet = await window.kit.Wallet.open({ name: 'main' });
  });
  await expect.poll(fingerprints).toBe(0);
  expect(await tab.evaluate(() => wallet.undelivered())).toHaveLength(2);
});

test('retries under a retired key share one token, until the next key has some', async ({ tab, server }) => {
  await topUp(tab, 3);
  const next = await generateNextKey({ beside: [server.key.publicKey] });
  server.keys = [next];
  expect([await post(tab), await post(tab), await counts(tab)]).toEqual([401, 401, [0, 2, 1]]);
  server.keys = [next, server.key];
  await pin(tab, server.key, next);
  await topUp(tab, 1);
  server.keys = [next];
  expect([await post(tab), await counts(tab)]).toEqual([200, [0, 2, 1]]);
});

test('restore() says which of the added credentials can be spent, and what it set aside', async ({
  tab,
  server,
}) => {
  await topUp(tab, 3);
  const text = (await generateNextKey({ beside: [server.key.publicKey] })).publicKey.toText();
  const [first, second] = await tab.evaluate(async (text) => {
    const passphrase = 'p';
    const other = await window.kit.Wallet.open({ name: 'other' });
    const copy = async () =>
      other.restore({ bytes: (await wallet.backup({ passphrase })).bytes, passphrase });
    await other.pin({ issuer: location.host, keys: [text] });
    await wallet.request({ issuer: 'club', count: 2, send: window.kit.send });
    await wallet.show({ issuer: 'club', context: 'a' });
    const first = await copy();
    await wallet.show({ issuer: 'club', context: 'b' });
    return [first, await copy()];
  }, text);
  expect(first).toMatchObject({
    added: { credentials: 5 },
    spendable: 1,
    addedBalance: [
      { issuer: 'club', isPinned: true, ready: 1, taken: 1 },
      { isPinned: false, ready: 3 },
    ],
    takenElsewhere: 0,
  });
  expect(second).toMatchObject({ spendable: 0, addedBalance: [], takenElsewhere: 1 });
});
