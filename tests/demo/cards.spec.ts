import { join } from 'node:path';
import { expect } from '@playwright/test';
import Database from 'better-sqlite3';
import { plainFact } from '../../web-demo/page/cards/plain-facts.ts';
import { ForumData } from '../../web-demo/server/cards/forum-data.ts';
import { expectAccessible } from './support/accessible.ts';
import { CardsPage } from './support/cards-page.ts';
import { test } from './support/demo.ts';

const PUBLISHED = 'Your post is published.';

test('a card opens the gate and one account with five posts, over a reload, a restart and a renewal', async ({
  demo,
  page,
}) => {
  const cards = await CardsPage.open(page);
  expect(await cards.getCard('Zoë Quill', '1990-04-17')).toContain('Your card is in your wallet');

  await cards.start('Prove my age');
  await expect(cards.dialog).toHaveAccessibleName('Show your card to the age gate?');
  const promised = await cards.dialog.getByRole('listitem').allInnerTexts();
  expect(promised).toEqual(
    [
      /^You hold a card from/,
      /^You were born on or before \w+ \d+, \d{4}\.$/,
      /^Your card is valid until \w+ \d/,
    ].map(expect.stringMatching),
  );
  await page.keyboard.press('Escape');
  expect(await cards.outcome('gate')).toBe('You declined, so your card was not shown.');
  await expect(cards.button('Prove my age')).toBeFocused();
  expect(await cards.visit('gate', 'Prove my age')).toContain('The gate let you in');
  await expect(cards.rows('What the age gate learned')).toHaveText(promised);

  expect(await cards.visit('account', 'Sign in')).toBe('The forum made your account: Member 1.');
  const atSignIn = await cards.rows('What the forum learned at sign-in').allInnerTexts();
  expect(atSignIn.join('\n')).toMatch(/Your country: Japan\n.*\n.*pseudonym at the forum.* [\da-f]{64}$/);

  await cards.words.fill('é'.repeat(281));
  await cards.start('Post');
  expect(await cards.outcome('writing')).toBe('The post is too long. Shorten it by 1 character.');
  await cards.words.fill('<img src=x> & <b>bold</b>');
  await cards.button('Post').dblclick();
  await cards.button('Show my card').dblclick();
  expect(await cards.outcome('writing')).toBe(PUBLISHED);
  await expect(cards.posts).toHaveText([/^<img src=x> & <b>bold<\/b>Member 1/]);

  await expect(cards.region('What the forum learned from your last post')).toContainText(
    /limit of 5 posts for \w+ \d+, \d{4} \(UTC\)/,
  );
  const asksMore = 'Your "expires" is on or after 2030-01-01 and on or before 2030-01-02.';
  expect(plainFact(asksMore)).toBe(asksMore);

  await cards.words.fill('A draft');
  await demo.restart();
  await page.reload();
  await expect(cards.words).toHaveValue('A draft');
  await expect(page.getByLabel('Name, for the issuer')).toHaveValue('Zoë Quill');
  await expect(cards.region('Your card')).toContainText('Born1990-04-17');
  await expect(cards.rows('What the age gate learned')).toHaveText(promised);
  await cards.expectLeft(4);
  expect(await cards.post('😀'.repeat(280))).toBe(PUBLISHED);

  expect(await cards.use('issuer', 'Renew the card')).toContain('Your card is renewed');
  expect(await cards.visit('account', 'Sign in again')).toBe('Welcome back, Member 1.');
  await page.getByLabel('Post anonymously').check();
  for (const text of ['Third', 'Fourth', 'Fifth']) expect(await cards.post(text)).toBe(PUBLISHED);
  await expect(cards.region('What the forum learned from your last post')).not.toContainText('Member');
  expect(await cards.post('Sixth', 'Close')).toContain('You have used today’s 5 posts.');
  await expect(cards.words).toHaveValue('Sixth');
  await expect(cards.button('Send it again')).toBeHidden();
  await expect(cards.posts).toHaveText([
    /^FifthAnonymous/,
    /^Fourth/,
    /^Third/,
    /^(😀){280}Member 1/,
    /^<img/,
  ]);

  const toSites = demo.requests.map(String).filter((request) => !request.includes('/cards/issuer'));
  expect(toSites.filter((request) => /Quill|1990-04-17/.test(request))).toEqual([]);
  expect(toSites.filter((request) => request.includes('Fifth') && request.includes('"session"'))).toEqual([]);
  await expectAccessible(page);
});

test('a child is kept out, a person gets one wallet, and visitors see nothing of each other', async ({
  browser,
  demo,
  page,
}) => {
  const born = `${new Date().getUTCFullYear() - 15}-06-01`;
  const child = await CardsPage.open(page);
  expect(await child.visit('gate', 'Prove my age', 'Close')).toContain('You have no card yet.');
  expect(await child.getCard('Kim Young', '2999-01-01')).toBe('Enter a date of birth from 1900 to today.');
  await child.getCard('Kim Young', born);
  demo.requests.length = 0;
  expect(await child.visit('gate', 'Prove my age', 'Close')).toBe('Your card says that you are under 18.');
  expect(demo.requests.filter((request) => request.includes('/cards/age-gate'))).toHaveLength(1);
  await expect(child.region('What the age gate learned')).toContainText('Nothing is on record');
  await child.visit('account', 'Sign in');
  await child.post('Hello');

  const context = await browser.newContext();
  const other = await CardsPage.open(await context.newPage());
  await expect(other.posts).toHaveText([/^HelloMember 1/]);
  await expect(other.page.getByRole('main')).not.toContainText(new RegExp(`Kim|${born}|[\\da-f]{64}`));
  expect(await other.getCard(' kim  YOUNG', born)).toContain('another has this one');
  expect(await other.getCard('Kim Young', '1970-01-01')).toContain('Your card is in your wallet');
  expect(await other.visit('account', 'Sign in')).toBe('The forum made your account: Member 2.');
  await context.close();

  await page.getByLabel('Date of birth').fill('1999-01-01');
  expect(await child.use('issuer', 'Renew the card', 'Keep it')).toBe('You keep your card.');
  await expect(child.region('Your card')).toContainText(born);

  await child.start('Sign in again');
  await child.dialog.waitFor();
  await expectAccessible(page);
});

test('the forum takes no post without a showing, and lists a long history whole', async ({
  demo,
  page,
  request,
}) => {
  async function refusal(fields: object): Promise<string> {
    const data = { id: crypto.randomUUID(), text: 'Hello', ...fields };
    return (await (await request.post('/api/cards/post', { data })).json()).code;
  }
  expect(await refusal({})).toBe('token-required');
  expect(await refusal({ session: crypto.randomUUID() })).toBe('signed-out');
  for (const fields of [{ id: '1' }, { text: ' ' }, { text: 'x'.repeat(281) }, { text: '\ud800' }])
    expect(await refusal(fields)).toBe('malformed');

  const db = new Database(join(demo.data, 'cards', `127.0.0.1-${new URL(demo.url).port}`, 'data.sqlite'));
  const data = new ForumData(db);
  for (let count = 1; count <= 21; count++) data.addPost({ member: null, text: `Post ${count}.`, at: 0 });
  db.close();
  const cards = await CardsPage.open(page);
  await expect(cards.posts).toHaveCount(20);
  await cards.start('Show older posts');
  await expect(cards.posts).toHaveCount(21);
  await expect(cards.posts.last()).toContainText('Post 1.');
  await expect(cards.button('Refresh')).toBeFocused();
  await expect(page.getByRole('link', { name: 'Back to your wallet' })).toHaveAttribute('href', '#wallet');
});
