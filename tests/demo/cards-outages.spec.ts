import { rmSync } from 'node:fs';
import { expect } from '@playwright/test';
import { CardsPage } from './support/cards-page.ts';
import { test } from './support/demo.ts';
import { BUSY, NO_ANSWER } from './support/site-page.ts';

const PUBLISHED = 'Your post is published.';
const POST = /cards\/post$/;
const FOREVER = { times: Infinity };

test('lost replies, a proxy’s errors and a hung request lose nothing and post nothing twice', async ({
  demo,
  page,
}) => {
  const cards = await CardsPage.open(page);
  const doubts = cards.panel('writing').getByText('The forum has not confirmed');

  /** The forum takes the next post, and the page cannot find that out until this stops. */
  function loseReplyAndStayDown() {
    demo.fail(POST, 'lose-reply');
    return demo.fail('/answer', 502, FOREVER);
  }

  await test.step('the issuer gives a card after each kind of failure', async () => {
    demo.fail('cards/key', 503);
    expect(await cards.getCard('Ada', '1980-02-29')).toBe(BUSY);
    for (const [fault, sentence] of [
      [429, BUSY],
      ['lose-reply', NO_ANSWER],
    ] as const) {
      const outage = demo.fail('POST /api/cards/issuer', fault, FOREVER);
      expect(await cards.use('issuer', 'Get a card')).toBe(sentence);
      outage.stop();
    }
    await expect(cards.region('What you last sent the issuer')).toContainText('Ada');
    const free = await cards.fillUp('wallet');
    expect(await cards.use('issuer', 'Get a card')).toContain('storage is full');
    await free();
    expect(await cards.use('issuer', 'Get a card')).toContain('Your card is in your wallet');
  });

  await test.step('a lost reply is fetched again at once', async () => {
    demo.fail(/sign-in$/, 'lose-reply');
    expect(await cards.visit('account', 'Sign in')).toBe('The forum made your account: Member 1.');
  });

  await test.step('a retry gets the first answer, with no second showing', async () => {
    const outage = loseReplyAndStayDown();
    expect(await cards.post('One')).toBe(NO_ANSWER);
    await expect(doubts).toBeVisible();
    outage.stop();
    expect(await cards.use('writing', 'Post')).toBe(PUBLISHED);
    await expect(doubts).toBeHidden();
  });

  await test.step('so does a reload, after a restart', async () => {
    const outage = loseReplyAndStayDown();
    await cards.post('Two');
    await demo.restart();
    outage.stop();
    await page.reload();
    expect(await cards.outcome('writing')).toBe(PUBLISHED);
    await expect(cards.words).toHaveValue('');
    await cards.expectLeft(3);
  });

  await test.step('a post that a proxy refuses, or that hangs, counts once, even after an edit', async () => {
    for (const status of [429, 502, 503] as const) {
      demo.fail(POST, status, { skip: 1 });
      expect(await cards.post('Three')).toBe(BUSY);
    }
    const hung = demo.fail(POST, 'hang', { skip: 1 });
    const posting = cards.post('Three');
    await hung.reached;
    expect(await cards.visit('gate', 'Prove my age')).toContain('The gate let you in');
    await cards.start('Cancel');
    expect(await posting).toBe('You stopped waiting.');

    expect(await cards.post('Other words', 'Decline')).toContain('You declined');
    await expect(doubts).toHaveText([/Three/]);
    await expect(cards.panel('writing')).toContainText('2 of 5 posts left today. One that you send again');
    expect(await cards.visit('writing', 'Send it again')).toContain('Your earlier text is published');
    await expect(cards.words).toHaveValue('Other words');
    await expect(cards.posts).toHaveText([/^Three/, /^Two/, /^One/]);
    await cards.expectLeft(2);
  });

  await test.step('a tab does not offer again what another tab has found to be posted', async () => {
    const outage = loseReplyAndStayDown();
    await cards.post('Four');
    outage.stop();
    const tab = await CardsPage.open(await page.context().newPage());
    expect(await tab.outcome('writing')).toBe(PUBLISHED);
    await expect(cards.words).toHaveValue('');
    await expect(doubts).toBeHidden();
    await tab.page.close();
  });

  await test.step('a full wallet uses up nothing, and full drafts or a failed list fail no post', async () => {
    const free = await cards.fillUp('wallet');
    expect(await cards.post('Five')).toContain('storage is full');
    await cards.expectLeft(1);
    await free();
    await cards.fillUp('drafts');
    demo.fail('GET /api/cards/posts', 503);
    expect(await cards.post('Five')).toBe(PUBLISHED);
    await expect(page.getByRole('alert')).toHaveText([/storage is full/, /The posts could not be loaded/]);
    await cards.start('Refresh');
    await expect(cards.posts).toHaveCount(5);
    await expect(page.getByRole('alert')).toHaveCount(1);
  });

  await test.step('a new key needs the visitor’s trust, and ends the sign-in', async () => {
    await demo.restart();
    rmSync(demo.data, { recursive: true, maxRetries: 3 });
    expect(await cards.use('issuer', 'Renew the card')).toContain('not the one that your wallet trusts');
    expect(await cards.use('issuer', 'Trust the new key')).toContain('Your card is in your wallet');
    await expect(cards.panel('account')).toContainText('You are not signed in.');
  });
});
