import { rmSync } from 'node:fs';
import { expect, type Route } from '@playwright/test';
import { CardsPage } from './support/cards-page.js';
import { test } from './support/demo.js';

const PUBLISHED = 'Your post is published.';
const NO_ANSWER = 'The server did not answer. Check that it runs, then try again.';
const DOUBT = 'The forum has not confirmed';

const hasShowing = (route: Route) => (route.request().postDataBuffer()?.length ?? 0) > 10_000;

async function loseReply(route: Route): Promise<void> {
  await route.fetch();
  await route.abort();
}

test('lost replies, a proxy’s errors and a hung request lose nothing and post nothing twice', async ({
  demo,
  page,
}) => {
  /** Happens to the next showing. With `staysDown`, the network is then away until `isDown` is cleared. */
  let mishap: { happen(route: Route): unknown; staysDown?: boolean } | undefined;
  let isDown = false;
  await page.route('**/api/cards/**', async (route) => {
    if (isDown) return route.abort();
    if (!mishap || !hasShowing(route) || route.request().url().includes('/issuer')) return route.continue();
    const { happen, staysDown = false } = mishap;
    [mishap, isDown] = [undefined, staysDown];
    await happen(route);
  });
  const cards = await CardsPage.open(page);
  const writing = cards.panel('writing');
  await cards.getCard('Ada', '1980-02-29');

  await test.step('a lost reply is fetched again at once', async () => {
    mishap = { happen: loseReply };
    expect(await cards.visit('account', 'Sign in')).toBe('The forum made your account: Member 1.');
  });

  await test.step('a retry gets the first answer, with no second showing', async () => {
    mishap = { happen: loseReply, staysDown: true };
    expect(await cards.post('One')).toBe(NO_ANSWER);
    await expect(writing.getByText(DOUBT)).toBeVisible();
    isDown = false;
    await cards.press('Post');
    expect(await cards.outcome('writing')).toBe(PUBLISHED);
    await expect(writing.getByText(DOUBT)).toBeHidden();
  });

  await test.step('so does a reload, after a restart', async () => {
    mishap = { happen: loseReply, staysDown: true };
    await cards.post('Two');
    await demo.restart();
    isDown = false;
    await page.reload();
    expect(await cards.outcome('writing')).toBe(PUBLISHED);
    await expect(cards.box).toHaveValue('');
    await cards.expectLeft(3);
  });

  await test.step('a post that a proxy refuses, or that hangs, counts once', async () => {
    for (const status of [429, 502]) {
      mishap = {
        happen: (route) => route.fulfill({ status, contentType: 'text/html', body: '<h1>No</h1>' }),
      };
      expect(await cards.post('Three')).toBe('The server is busy or out of order. Try again in a moment.');
    }
    mishap = { happen: () => cards.press('Cancel') };
    expect(await cards.post('Three')).toBe('You stopped waiting.');
    expect(await cards.post('Three')).toBe(PUBLISHED);
    await expect(cards.posts).toHaveText([/^Three/, /^Two/, /^One/]);
    await cards.expectLeft(2);
  });

  await test.step('a tab does not offer again what another tab has found to be posted', async () => {
    mishap = { happen: loseReply, staysDown: true };
    await cards.post('Four');
    const tab = await CardsPage.open(await page.context().newPage());
    expect(await tab.outcome('writing')).toBe(PUBLISHED);
    await expect(cards.box).toHaveValue('');
    await tab.page.close();
    isDown = false;
  });

  await test.step('a post succeeds though the list fails and storage is full', async () => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    mishap = { happen: (route) => route.continue(), staysDown: true };
    expect(await cards.post('Five')).toBe(PUBLISHED);
    await expect(page.getByRole('alert')).toHaveText([/storage is full/, /The posts could not be loaded/]);
    isDown = false;
  });

  await test.step('a new key needs the visitor’s trust', async () => {
    await demo.restart();
    rmSync(demo.data, { recursive: true, maxRetries: 3 });
    await cards.press('Renew the card');
    expect(await cards.outcome('issuer')).toContain('not the one that your wallet trusts');
    await cards.press('Trust the new key');
    expect(await cards.outcome('issuer')).toContain('Your card is in your wallet');
  });
});
