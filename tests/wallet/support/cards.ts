// A fixture with those servers, and a page whose `wallet` has pinned the issuer and the shop.
import type { Page } from '@playwright/test';
import { CardServers, generateKeys } from './card-servers.js';
import { test as base, openTab } from './library.js';

export function pinCards(page: Page, { keys }: CardServers): Promise<void> {
  return page.evaluate(
    async ({ card, balance }) => {
      await wallet.cards.pin({ url: 'http://id.localhost', keys: [card] });
      await wallet.credits.pin({ url: 'http://shop.localhost', keys: [balance] });
    },
    { card: keys.card.publicKey.toText(), balance: keys.balance.publicKey.toText() },
  );
}

export const backUp = (page: Page): Promise<Uint8Array> =>
  page.evaluate(async () => (await wallet.backup({ passphrase: 'p' })).bytes);

export const restore = (page: Page, bytes: Uint8Array) =>
  page.evaluate((bytes) => wallet.restore({ bytes, passphrase: 'p' }), bytes);

/** Not a fixture of the worker's, which would cost these tests a browser and a bundle of their own. */
let keys: ReturnType<typeof generateKeys> | undefined;

export const test = base.extend<{ servers: CardServers; cardKeys: CardServers['keys'] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  cardKeys: async ({}, use) => {
    keys ??= generateKeys();
    await use(await keys);
  },

  servers: async ({ walletFiles, cardKeys }, use) => {
    const servers = await new CardServers(cardKeys).start(walletFiles);
    await use(servers);
    await servers.stop();
  },

  baseURL: ({ servers }, use) => use(servers.contextOptions.baseURL),
  proxy: ({ servers }, use) => use(servers.contextOptions.proxy),

  tab: async ({ page, servers }, use) => {
    await pinCards(await openTab(page), servers);
    await use(page);
  },
});
