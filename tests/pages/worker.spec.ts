import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { Hono } from 'hono';
import { generateNextKey } from 'pqveil/privacy-pass';
import { listen } from '../../web-demo/server/listen.js';
import { startSite } from './support/site.js';

const folder = mkdtempSync(join(tmpdir(), 'pqveil-pages-'));
let site: Awaited<ReturnType<typeof startSite>>;
test.beforeAll(async () => {
  site = await startSite(join(folder, 'spent.db'));
});
test.afterAll(async () => {
  await site.close();
  rmSync(folder, { recursive: true });
});

const FORM = (action: string) =>
  `<form method=post action=${action}><input name=text value=é><button>Send</button></form>`;
const withBody = (path: string, html: string, origin = site.origin) =>
  `${origin}${path}?${new URLSearchParams({ html })}`;
const heading = (page: Page) => page.getByRole('heading');
const served = (page: Page) => page.locator('.served').waitFor({ state: 'attached' });
/** The paths that were paid for since the last call. */
const spent = () => site.paid.splice(0).sort();

async function expectPictures(page: Page, count: number): Promise<void> {
  const widths = () => page.evaluate(() => [...document.images].map(({ naturalWidth }) => naturalWidth));
  // The page may be reloading itself.
  await expect.poll(() => widths().catch(() => [])).toEqual(Array(count).fill(7));
}

function countProofs(): Promise<number> {
  return new Promise((resolve) => {
    const opening = indexedDB.open('pqveil-wallet/pages');
    opening.onsuccess = () => {
      const counting = opening.result.transaction('proofs').objectStore('proofs').count();
      counting.onsuccess = () => resolve(counting.result);
      opening.result.close();
    };
  });
}

test('pages, pictures and forms are paid for once each, from a first visit on', async ({ page, context }) => {
  const devTools = await context.newCDPSession(page);
  await page.goto(`${withBody('/paid/page', `<img src=moved><img src=/logo.svg>${FORM('form')}`)}#end`);
  await expectPictures(page, 2);
  expect(spent()).toEqual(['/paid/a.svg', '/paid/moved', '/paid/page']);
  expect(new URL(page.url()).hash).toBe('#end');
  await expect.poll(() => page.evaluate(countProofs), 'the idle worker prepares tokens').toBeGreaterThan(0);

  await context.addCookies([{ name: 'user', value: 'alice', url: site.origin }]);
  site.named.length = 0;
  await page.reload();
  await expectPictures(page, 2);
  expect(spent()).toHaveLength(3);

  // The form meets a stock whose key has been withdrawn.
  await page.evaluate(() => fetch('data'));
  site.key = await generateNextKey({ beside: [site.key.publicKey] });
  await page.getByRole('button').click();
  await expect(heading(page)).toHaveText('/paid/thanks');
  expect([spent(), site.posted.splice(0)]).toEqual([
    ['/paid/data', '/paid/form', '/paid/thanks'],
    [{ text: 'é' }],
  ]);
  expect(site.named.filter((path) => /^\/(paid|logo)/.test(path))).toEqual([]);

  await devTools.send('Page.reload', { ignoreCache: true });
  await expect.poll(() => site.paid).toEqual(['/paid/thanks']);
  await expect(heading(page)).toHaveText('/paid/thanks');
  spent();
});

test('a free request that has the login does not name the paid page that made it', async ({
  page,
  context,
}) => {
  await context.addCookies([{ name: 'user', value: 'alice', url: site.origin }]);
  await page.goto(withBody('/paid/page', `<a href=/account>Account</a>${FORM('/account')}`));
  await page.getByRole('link', { name: 'Account' }).click();
  const seen = `user=alice ${site.origin}/`;
  await expect(heading(page)).toHaveText(seen);
  await page.goBack();
  expect(await page.evaluate(async () => (await fetch('/account')).text())).toBe(`<h1>${seen} </h1>`);
  await page.getByRole('button').click();
  await expect(heading(page)).toContainText(`${seen} text=`);
  spent();
});

test('one token opens a session, which outlasts the worker and a hard reload', async ({ page, context }) => {
  const devTools = await context.newCDPSession(page);
  await page.goto(
    withBody('/paid/free', `<img src=/session/a.svg><img src=/session/b.svg>${FORM('/session/form')}`),
  );
  await expectPictures(page, 2);
  await Promise.all([page.waitForEvent('load'), devTools.send('Page.reload', { ignoreCache: true })]);
  await expectPictures(page, 2);

  await devTools.send('ServiceWorker.enable');
  await devTools.send('ServiceWorker.stopAllWorkers');
  await page.getByRole('button').click();
  await expect(heading(page)).toHaveText('/session/thanks');
  expect([spent().length, site.posted.splice(0).length, await context.cookies()]).toEqual([1, 1, []]);
});

test('another site spends nothing by a link, a frame or a form, and little by hiding', async ({ page }) => {
  const target = `${site.origin}/paid/page`;
  const goOn = page.getByRole('link', { name: 'Continue with a token' });
  const from = async (html: string) => {
    await page.goto(withBody('/other', html, site.otherOrigin));
    await page.locator('a, button').click();
  };
  // First without the worker, and then with it.
  for (const rel of ['', '', 'noreferrer']) {
    await from(`<a rel="${rel}" href=${target}>Read</a>`);
    await expect(goOn).toBeVisible();
  }
  await from(FORM(`${site.origin}/paid/form`));
  await expect(page.getByRole('status')).toContainText('nothing was sent');

  // Another port is another origin whose frames share this one's storage.
  const neighbour = await listen(
    new Hono().get('/', (c) =>
      c.html(
        `<img src=${site.origin}/paid/a.svg><iframe src=${target}></iframe>
    <iframe src="${withBody('/paid/free', '<img src=a.svg><iframe src=page></iframe>')}"></iframe>`,
      ),
    ),
    0,
  );
  await page.goto(neighbour.url);
  await neighbour.close();
  expect([spent(), site.posted]).toEqual([[], []]);

  await from(`<a href=${target}>Read</a>`);
  await goOn.click();
  await expect(heading(page)).toHaveText('/paid/page');
  // An address that is typed looks like one that a site has sent from a page with no origin.
  for (const number of [1, 2, 3]) await page.goto(`${target}${number}`);
  await expect(goOn).toBeVisible();
  expect(spent()).toEqual(['/paid/page', '/paid/page1', '/paid/page2']);

  await page.goto(`${site.origin}/paid/free`);
  await served(page);
  const status = () => page.evaluate(async () => (await fetch('data')).status);
  expect(await status()).toBe(401);
  await heading(page).click();
  await expect.poll(status).toBe(200);
  spent();
});

test('a site that hides all referrers can still use its own links and forms', async ({ page }) => {
  await page.goto(withBody('/paid/free', `<meta name=referrer content=no-referrer>${FORM('form')}`));
  await served(page);
  await page.getByRole('button').click();
  await expect(heading(page)).toHaveText('/paid/thanks');
});
