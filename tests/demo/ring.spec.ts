import { rmSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { BUSY, NO_ANSWER, SitePage } from './support/site-page.ts';

const POSTED = 'Posted as one of 12. Your choice of member never left this browser.';
const POST = /POST \/api\/ring\/board$/;

async function openRing(page: Page) {
  await page.goto('/#ring');
  const site = new SitePage(page, { writing: 'Write a post' });
  const words = page.getByLabel('Your words');
  async function post(text: string): Promise<string> {
    await words.fill(text);
    await words.press('Enter');
    return site.outcome('writing');
  }
  return Object.assign(site, { words, post, posts: site.rows('The board') });
}

test('members post without saying which they are, and a reader catches a server that alters a post', async ({
  demo,
  page,
}) => {
  const ring = await openRing(page);
  await expect(ring.rows('The group')).toHaveText(Array(12).fill(/^[0-9a-f]{8}$/));
  await expect(page.getByLabel('Ring file')).toHaveValue(/:am2:/);
  const sent: Record<string, string>[] = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.postDataJSON()));

  const markup = '<img src=x><b>bold</b>';
  await page.getByLabel('Sign as').selectOption({ index: 0 });
  await ring.words.fill(markup);
  await ring.button('Post').dblclick();
  expect(await ring.outcome('writing')).toBe(POSTED);
  await page.getByLabel('Sign as').selectOption({ index: 1 });
  expect(await ring.post('😀'.repeat(280))).toBe(POSTED);

  await page.getByLabel('Sign as').selectOption('A key outside the group');
  expect(await ring.post('An outsider')).toContain('Nothing was sent');
  await expect(ring.button('Send it again')).toBeHidden();
  const long = 'W'.repeat(293);
  expect(await ring.post(long)).toBe('The post is too long. Shorten it by 13 characters.');
  expect(sent.map(Object.keys)).toEqual(Array(2).fill(['id', 'text', 'ringId', 'signature']));
  expect(sent[0]?.signature?.length).toBe(sent[1]?.signature?.length);

  await demo.restart();
  await page.reload();
  await expect(ring.words).toHaveValue(long);
  await expect(page.getByLabel('Sign as')).toHaveValue('outsider');
  await ring.start('Check: post 1');
  await expect(ring.posts).toHaveText([/^(😀){280}.*Not checked here/, /bold.*Signed by a member/]);
  await expect(ring.posts.last()).toContainText(markup);
  await expect(page.locator('main img, main b')).toHaveCount(0);

  for (const change of [{ text: 'Other words' }, { id: crypto.randomUUID() }, { signature: 'not base64!' }]) {
    const json = [{ ...sent[0], number: 1, ...change }];
    await page.route('**/board', (route) => route.fulfill({ json }), { times: 1 });
    await ring.start('Refresh');
    await expect(ring.posts).toHaveText([/Not checked here/]);
    await ring.start('Check: post 1');
    await expect(ring.posts).toHaveText([/Invalid signature/]);
  }
  await expectAccessible(page);
});

test('outages and blocked storage lose no post and repeat none', async ({ demo, page }) => {
  const ring = await openRing(page);
  const doubts = page.getByText('The board has not confirmed');

  await test.step('a lost reply and a failed listing are no failed post', async () => {
    await page.getByText('No posts yet.').waitFor();
    demo.fail(POST, 'lose-reply');
    demo.fail('GET /api/ring/board', 502);
    expect(await ring.post('One')).toBe(POSTED);
    await expect(page.getByRole('alert')).toHaveText(`The posts could not be loaded. ${BUSY}`);
  });

  await test.step('a reload after a restart finds the first answer', async () => {
    demo.fail(POST, 'lose-reply');
    demo.fail('/answer', 503);
    expect(await ring.post('Two')).toBe(NO_ANSWER);
    await expect(doubts).toBeVisible();
    await demo.restart();
    await page.reload();
    expect(await ring.outcome('writing')).toBe(POSTED);
    await expect(doubts).toBeHidden();
    await expect(ring.words).toHaveValue('');
  });

  await test.step('what a proxy refused is kept until it is sent again or discarded', async () => {
    for (const [text, status] of [
      ['Three', 429],
      ['Three', 502],
      ['A mistake', 503],
    ] as const) {
      demo.fail(POST, status);
      expect(await ring.post(text)).toBe(BUSY);
    }
    await expect(doubts).toHaveText([/Three/, /A mistake/]);
    await ring.button('Send it again').first().press('Enter');
    expect(await ring.outcome('writing')).toContain('Your earlier text is published');
    expect(await ring.use('writing', 'Discard', 'Discard it')).toBe('The text is discarded.');
    await expect(doubts).toBeHidden();
    await expect(ring.button('Post')).toBeFocused();
  });

  await test.step('with blocked storage, a retry still posts once', async () => {
    await page.evaluate(() => {
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    });
    demo.fail(POST, 'lose-reply');
    demo.fail('/answer', 503);
    expect(await ring.post('Four')).toBe(NO_ANSWER);
    expect(await ring.use('writing', 'Post')).toBe(POSTED);
    await expect(page.getByRole('alert')).toHaveText(/storage is full or blocked/);
    await expect(ring.posts).toHaveText([/^Four/, /^Three/, /^Two/, /^One/]);
  });

  await demo.restart();
  rmSync(demo.data, { recursive: true, maxRetries: 3 });
  expect(await ring.post('Five')).toContain('another group');
  await expect(ring.words).toHaveValue('Five');
});
