// A backup and a database with cards and balances must open whole in every release.
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { BalanceKey, IssuerKey } from 'pqveil/credential';
import { test as base, pinCards, restore } from './support/cards.js';
import { openTab } from './support/library.js';

const read = (name: string) => readFileSync(new URL(`../compat/${name}.json`, import.meta.url), 'utf8');
const { text, base64 } = JSON.parse(read('v2/wallet-cards-backup'));

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  cardKeys: async ({}, use) =>
    use({
      card: await IssuerKey.fromText(text.cardKey),
      balance: await BalanceKey.fromText(text.balanceKey),
    }),
});

async function load(page: Page, name: string): Promise<Page> {
  await page.goto('/');
  await page.evaluate((json) => window.kit.load('pqveil-wallet/main', json), read(name));
  return openTab(page);
}

for (const form of ['backup', 'database']) {
  test(`the ${form} of v2/wallet-cards opens`, async ({ page, servers }) => {
    if (form === 'database') await load(page, 'v2/wallet-cards-database');
    else await restore(await openTab(page), new Uint8Array(Buffer.from(base64.backup, 'base64')));
    const seen = await page.evaluate(async (madeAt) => {
      const { show, pay, buy, amounts } = window.kit;
      const { now } = Date;
      Date.now = () => madeAt;
      const allowances = await wallet.cards.allowances();
      Date.now = now;
      const listed = {
        allowances,
        cards: await wallet.cards.list(),
        amounts: await amounts(),
        orders: await wallet.credits.orders(),
      };
      const used = [await show('forum.localhost/me'), await pay(1), (await buy('second')).amount];
      await window.kit.get();
      return { ...listed, used: [...used, await show('forum.localhost/me')] };
    }, Number(text.madeAt));
    expect(seen).toMatchObject({
      allowances: [{ scope: 'forum.localhost/3-per-month', limit: 3, left: 2 }],
      cards: [{ attributes: { born: '1990-05-17', student: true, entry: 2n ** 63n } }],
      amounts: [[70, 5]],
      orders: [{ order: 'second' }],
      used: [200, 200, 100, 200],
    });
    expect(servers.admitted.map(({ pseudonym }) => pseudonym)).toEqual([
      text.pseudonym,
      undefined,
      text.pseudonym,
    ]);
  });
}

test('a version 1 database takes cards and balances', async ({ page, servers }) => {
  await pinCards(await load(page, 'v1/wallet-database'), servers);
  const endings = await page.evaluate(async () => {
    const { get, post, buy, pay } = window.kit;
    await Promise.all([get(), buy()]);
    return [await post('hello'), await pay(1)];
  });
  expect(endings).toEqual([200, 200]);
});
