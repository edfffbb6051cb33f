import { expect, type Page } from '@playwright/test';
import { test } from './support/demo.js';
import { WalletPage } from './support/wallet-page.js';

/** The server handles the next request, but its answer never arrives. */
async function loseNextAnswer(page: Page, endpoint: string): Promise<void> {
  await page.route(`**/${endpoint}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
}

/** Writes are accepted and then fail to commit, as on a full disk. */
async function breakStorage(page: Page): Promise<void> {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      request.addEventListener('success', () => this.transaction.abort());
      return request;
    };
  });
}

test('a reload keeps credentials, and which of them are spent', async ({ wallet }) => {
  await wallet.press('Get a credential');
  await wallet.press('Get a credential');
  await wallet.press('Spend');

  await wallet.reload();
  await expect(wallet.credentials).toHaveText([/Spent/, /Ready/]);
  await wallet.press('Spend again');
  await expect(wallet.status).toContainText('already spent');
  await wallet.press('Spend');
  await expect(wallet.status).toContainText('The site accepted');
});

test('an interrupted issuance resumes with the same request', async ({ page, wallet }) => {
  const requests = wallet.postsTo('issue');
  await loseNextAnswer(page, 'issue');
  await wallet.press('Get a credential');
  await expect(wallet.status).toContainText('did not answer');

  await wallet.reload();
  await expect(wallet.credentials).toHaveText([/Not signed yet/]);
  await wallet.press('Ask again');
  expect(requests).toEqual([requests[0], requests[0]]);
  await wallet.press('Spend');
  await expect(wallet.status).toContainText('The site accepted');
});

test('a damaged response leaves the credential pending', async ({ page, wallet }) => {
  await page.route(
    '**/issue',
    async (route) => {
      const answer = await (await route.fetch()).json();
      const response = Buffer.from(answer.response, 'base64').fill(0, 100, 132).toString('base64');
      await route.fulfill({ json: { ...answer, response } });
    },
    { times: 1 },
  );
  await wallet.press('Get a credential');
  await expect(wallet.credentials).toHaveText([/Not signed yet/]);
  await wallet.press('Ask again');
  await expect(wallet.credentials).toHaveText([/Ready/]);
});

test('an interrupted spend resumes with the same token and note', async ({ page, wallet }) => {
  await wallet.press('Get a credential');
  const spends = wallet.postsTo('spend');
  await page.route('**/spend', (route) => route.abort(), { times: 1 });
  await wallet.press('Spend');

  await wallet.reload();
  await expect(wallet.credentials).toHaveText([/Spend unconfirmed/]);
  await wallet.note.fill('Second thoughts');
  await wallet.press('Send again');
  await expect(wallet.status).toContainText('The site accepted');
  expect(spends).toEqual([spends[0], spends[0]]);
});

test('nothing is sent that could not be stored first', async ({ page, wallet }) => {
  await wallet.press('Get a credential');
  const sent = { requests: wallet.postsTo('issue'), tokens: wallet.postsTo('spend') };
  await breakStorage(page);

  for (const button of ['Get a credential', 'Spend']) {
    await wallet.press(button);
    await expect(wallet.status).toContainText('could not store');
  }
  expect(sent).toEqual({ requests: [], tokens: [] });
  await expect(wallet.credentials).toHaveText([/Ready/]);
});

test('a second tab cannot show a credential for another note', async ({ context, page, wallet }) => {
  await wallet.press('Get a credential');
  const otherTab = await WalletPage.open(await context.newPage());
  const otherSpends = otherTab.postsTo('spend');
  await page.route('**/spend', (route) => route.abort());
  await wallet.press('Spend');

  await otherTab.note.fill('Another note');
  await otherTab.press('Spend');
  await expect(otherTab.status).toContainText('already shown for another note');
  expect(otherSpends).toEqual([]);
});

test('a note that the site would refuse does not use up the credential', async ({ wallet }) => {
  await wallet.press('Get a credential');
  await wallet.note.fill('  ');
  await wallet.press('Spend');
  await expect(wallet.status).toContainText('Write a note');
  await expect(wallet.credentials).toHaveText([/Ready/]);
});

test('a changed key is announced, and pinned only when the user says so', async ({ demo, page, wallet }) => {
  const pin = page.getByText('Pinned issuer key');
  const oldPin = await pin.innerText();
  await wallet.press('Get a credential');
  await demo.restart();

  await wallet.press('Get a credential');
  await expect(page.getByRole('alert')).toContainText('key has changed');
  await expect(wallet.issuerSaw).toHaveCount(0);
  await wallet.reload();
  await expect(pin).toHaveText(oldPin);
  await expect(wallet.button('Get a credential')).toBeHidden();

  await wallet.press('Trust the new key');
  await expect(pin).not.toHaveText(oldPin);
  await wallet.press('Get a credential');
  await wallet.press('Spend');
  await expect(wallet.credentials).toHaveText([/Spent/, /Not signed yet Old key/, /Ready Old key/]);
});

test('an unspent credential is removed only after a confirmation', async ({ page, wallet }) => {
  await wallet.press('Get a credential');
  page.once('dialog', (dialog) => dialog.dismiss());
  await wallet.press('Remove');
  await expect(wallet.credentials).toHaveCount(1);
  page.once('dialog', (dialog) => dialog.accept());
  await wallet.press('Remove');
  await expect(wallet.credentials).toHaveCount(0);
});

test('markup from a user or a server stays text', async ({ page, wallet }) => {
  const markup = '<img src=x><b>bold</b>';
  await wallet.press('Get a credential');
  await wallet.note.fill(markup);
  await wallet.press('Spend');
  await page.route('**/spend', (route) => route.fulfill({ status: 400, json: { message: markup } }));
  await wallet.press('Spend again');

  for (const place of [wallet.credentials, wallet.siteSaw, wallet.status]) {
    await expect(place).toContainText(markup);
  }
  await expect(page.locator('main img, main b')).toHaveCount(0);
});

test('the page says why when its WebAssembly cannot load', async ({ page }) => {
  await page.route('**/*.wasm', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }),
  );
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText(/cannot start.*HTML/);
});
