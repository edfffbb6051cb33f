import { expect } from '@playwright/test';
import { test } from './support/demo.js';
import { SectionPage } from './support/section-page.js';

test('members post without saying which they are, and another visitor checks', async ({ context, page }) => {
  const author = await SectionPage.open(page, 'ring');
  await expect(author.rows('The group')).toHaveText(Array(12).fill(/^[0-9a-f]{8}$/));
  await expect(author.box('Ring file')).toHaveValue(/:am2:/);
  const sent: Record<string, string>[] = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(request.postDataJSON()));

  const markup = '<img src=x><b>bold</b>';
  for (const [index, text] of [markup, 'W'.repeat(280)].entries()) {
    await page.getByLabel('Sign as').selectOption({ index });
    await author.box('Your words').fill(text);
    expect(await author.press('Post')).toContain('Posted as one of 12');
  }
  await page.getByLabel('Sign as').selectOption('A key outside the group');
  expect(await author.press('Post')).toContain('Nothing was sent');
  expect(sent.map(Object.keys)).toEqual(Array(2).fill(['text', 'after', 'signature']));
  expect(sent[0]?.signature?.length).toBe(sent[1]?.signature?.length);

  const reader = await SectionPage.open(await context.newPage(), 'ring');
  await reader.press('Check: post 1');
  await expect(reader.rows('The board')).toHaveText([/WWW.*Not checked here/, /bold.*Signed by a member/]);
  await expect(reader.rows('The board').last()).toContainText(markup);
  await expect(reader.page.locator('main img, main b')).toHaveCount(0);
  await reader.expectAccessible();
});

test('the browser catches a server that alters a post or changes the group', async ({ demo, page }) => {
  const section = await SectionPage.open(page, 'ring');
  await section.press('Post');
  await section.press('Check: post 1');

  for (const change of [{ text: 'Other words' }, { after: 1 }, { signature: 'not base64!' }]) {
    await page.route(
      '**/board',
      async (route) => {
        const listing = await (await route.fetch()).json();
        await route.fulfill({ json: { ...listing, posts: [{ ...listing.posts[0], ...change }] } });
      },
      { times: 1 },
    );
    await section.press('Refresh');
    await expect(section.rows('The board')).toHaveText([/Not checked here/]);
    await section.press('Check: post 1');
    await expect(section.rows('The board')).toHaveText([/Invalid signature/]);
  }

  await demo.restart();
  expect(await section.press('Post')).toContain('another group');
});
