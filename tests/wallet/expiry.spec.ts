// What expires first is spent first, and what has expired neither counts nor fills a backup.
import { expect, type Page } from '@playwright/test';
import type { IssuerKey } from 'pqveil/blind';
import { generateNextKey } from 'pqveil/privacy-pass';
import { openTab, pin, test } from './support/library.js';

const inDays = (days: number) => new Date(1000 * Math.floor(Date.now() / 1000) + days * 86_400_000);
const idOf = ({ publicKey }: IssuerKey) => publicKey.keyId;
const topUp = (tab: Page, count: number) =>
  tab.evaluate((count) => wallet.topUp({ ...window.kit.site, count }), count);
const checkDirectory = (tab: Page) => tab.evaluate(() => wallet.checkDirectory({ issuer: location.host }));
const balance = (tab: Page) => tab.evaluate(() => wallet.balance());

/** Visits the site, and gives the key of the token that paid. */
const keySpent = (tab: Page) =>
  tab.evaluate(async () => {
    const { ok } = await wallet.fetch('/article', { method: 'POST' });
    return ok && (await wallet.history())[0]?.keyId;
  });

for (const scheme of ['mayo1-fast', 'uov-fast'] as const) {
  for (const [days, order] of [
    [[], [0, 1]],
    [
      [7, 90],
      [0, 1],
    ],
    [
      [90, 7],
      [1, 0],
    ],
  ] as const) {
    test(`a key, and a newer of ${scheme}, that end in [${days}] days go as ${order}`, async ({
      tab,
      server,
    }) => {
      const next = await generateNextKey({ beside: [server.key.publicKey], scheme });
      const keys = [server.key, next];
      await topUp(tab, 1);
      server.keys = [next, server.key];
      for (const [at, count] of days.entries()) server.ends.set(keys[at] as IssuerKey, inDays(count));
      await pin(tab, next, server.key);
      await topUp(tab, 1);
      await openTab(tab);
      expect([await keySpent(tab), await keySpent(tab)]).toEqual(order.map((at) => keys.map(idOf)[at]));
    });
  }
}

test('balance() gives the date, and counts tokens as expired after it', async ({ tab, server }) => {
  const end = inDays(7);
  server.ends.set(server.key, end);
  await topUp(tab, 2);
  await pin(tab, server.key);
  expect(await balance(tab)).toMatchObject([{ expiresAt: end.getTime(), ready: 2, expired: 0 }]);
  await tab.clock.setFixedTime(end);
  expect(await balance(tab)).toMatchObject([{ ready: 0, expired: 2 }]);
  expect([await keySpent(tab), server.nonces]).toEqual([false, []]);
});

test('a key that leaves the directory expires, and one that is not there yet does not', async ({
  tab,
  server,
}) => {
  const next = await generateNextKey({ beside: [server.key.publicKey] });
  await pin(tab, server.key, next);
  await topUp(tab, 1);
  const [{ keys = [] } = {}] = await tab.evaluate(() => wallet.issuers());
  expect(keys.map(({ expiresAt }) => expiresAt)).toEqual([undefined, undefined]);
  server.keys = [next];
  await checkDirectory(tab);
  expect(await balance(tab)).toMatchObject([{ ready: 0, expired: 1 }]);
  server.keys = [server.key];
  await checkDirectory(tab);
  expect(await keySpent(tab)).toBe(idOf(server.key));
});

const backUp = (tab: Page) => tab.evaluate(async () => (await wallet.backup({ passphrase: 'p' })).bytes);

async function restoreElsewhere(tab: Page, backups: Uint8Array[]): Promise<void> {
  await openTab(tab, 'another device');
  for (const bytes of backups)
    await tab.evaluate((bytes) => wallet.restore({ bytes, passphrase: 'p' }), bytes);
}

test("a backup has no ids of a key that is long over, and an older one's tokens stay dead", async ({
  tab,
  server,
}) => {
  await topUp(tab, 3);
  const older = await backUp(tab);
  for (let visit = 0; visit < 3; visit++) await keySpent(tab);
  server.ends.set(server.key, inDays(1));
  await checkDirectory(tab);
  await tab.clock.setFixedTime(inDays(30));
  const withIds = await backUp(tab);
  await tab.clock.setFixedTime(inDays(32));
  const newer = await backUp(tab);
  expect(newer.length).toBeLessThan(withIds.length - 3 * 64);

  await restoreElsewhere(tab, [older, newer]);
  expect(await balance(tab)).toMatchObject([{ ready: 0, expired: 3 }]);
});

test('a backup made after a stale directory revives nothing, and ends nothing', async ({ tab, server }) => {
  await topUp(tab, 3);
  const older = await backUp(tab);
  for (let visit = 0; visit < 2; visit++) await keySpent(tab);
  server.keys = [await generateNextKey({ beside: [server.key.publicKey] })];
  await checkDirectory(tab);
  await tab.clock.setFixedTime(inDays(32));
  await restoreElsewhere(tab, [older, await backUp(tab)]);
  expect(await balance(tab)).toMatchObject([{ ready: 1, expired: 0 }]);
  server.keys = [server.key];
  await checkDirectory(tab);
  expect(await balance(tab)).toMatchObject([{ ready: 1, expired: 0 }]);
});

test('a backup is made after any number of spends', async ({ tab }) => {
  await topUp(tab, 2);
  await keySpent(tab);
  const { size, spentLeftOut } = await tab.evaluate(async () => {
    // Stands in for the ids that version 1 stored, since writing them would take minutes.
    const ids = Array.from({ length: 510_000 }, (_, at) => ({ id: at.toString(16).padStart(64, '0') }));
    const { getAll } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.getAll = function () {
      const request = getAll.call(this);
      return this.name === 'spent' ? Object.defineProperty(request, 'result', { value: ids }) : request;
    };
    const { bytes, spentLeftOut } = await wallet.backup({ passphrase: 'p' });
    return { size: bytes.length, spentLeftOut };
  });
  expect(2 ** 25 - size).toBeLessThan(2 * 67);
  expect(spentLeftOut).toBeGreaterThan(510_000 - 2 ** 25 / 67);
});

test('a wallet asks once for persistent storage, and waits for no answer', async ({ page, server }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => {
      document.title += '+';
      return new Promise(() => {});
    };
  });
  await openTab(page);
  expect(await page.title()).not.toContain('+');
  await pin(page, server.key);
  await topUp(page, 1);
  expect(await page.title()).toMatch(/^[^+]*\+$/);
});
