// The demo's wallet page. What `pqveil/wallet` itself promises is in wallet-library*.spec.ts.
import { expect, type Route } from '@playwright/test';
import { test } from './support/demo.js';
import { WalletPage } from './support/wallet-page.js';

/** Writes are accepted and then fail to commit, as on a full disk. */
async function breakStorage({ page }: WalletPage): Promise<void> {
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      request.addEventListener('success', () => this.transaction.abort());
      return request;
    };
  });
}

test('a top-up, a spend and an entry that get no answer are resumed after a reload', async ({
  page,
  wallet,
}) => {
  await page.route('**/issuer/tokens', (route) => route.abort(), { times: 1 });
  await wallet.press('Top up');
  await expect(wallet.balance).toContainText('resumes 5 unanswered requests');
  expect(await wallet.press('Top up')).toBe('Added 5 tokens.');
  await wallet.agreement.check();
  await wallet.press('Get a ticket');

  await page.route('**/notes?*', (route) =>
    route.request().headers().authorization ? route.abort() : route.continue(),
  );
  await page.route('**/enter', (route) => route.abort());
  for (const button of ['Spend a token', 'Use it once'])
    expect(await wallet.press(button)).toContain('did not answer');
  await page.unrouteAll();

  await wallet.reload();
  await expect(wallet.history).toHaveText([/ticket.*Unconfirmed/, /token.*Unconfirmed/, /Received 1 ticket/]);
  expect(await wallet.press('Send it again')).toContain('The site accepted');
  await expect(wallet.button('Spend a token')).toBeFocused();
  expect(await wallet.press('Use it once')).toContain('The gate let you in');
  await expect(wallet.history).toHaveText([/−1$/, /−1$/, /\+1$/]);
  await wallet.expectBalance(4);
});

test("a token outlasts a proxy's refusal, and is settled after a lost reply", async ({ page, wallet }) => {
  await wallet.press('Top up');
  const intercept = (answer: (route: Route) => Promise<void>) =>
    page.route('**/notes?*', (route) =>
      route.request().headers().authorization ? answer(route) : route.continue(),
    );
  await intercept((route) => route.fulfill({ status: 403, body: 'Forbidden' }));
  expect(await wallet.press('Spend a token')).toContain('was not the site’s');
  await intercept((route) => route.fetch().then(() => route.abort()));
  expect(await wallet.press('Send it again')).toContain('did not answer');
  await page.unrouteAll();

  await wallet.reload();
  expect(await wallet.press('Send it again')).toContain('has been spent');
  await expect(wallet.button('Send it again')).toHaveCount(0);
  await wallet.expectBalance(4);
});

test('tokens expire with their key, and an unconfirmed one is not offered again', async ({
  demo,
  page,
  wallet,
}) => {
  await wallet.press('Top up');
  await page.route('**/notes?*', (route) =>
    route.request().headers().authorization ? route.abort() : route.continue(),
  );
  await wallet.press('Spend a token');
  await expect(wallet.button('Send it again')).toBeVisible();
  await demo.restart();
  await wallet.reload();
  await expect(wallet.balance).toContainText('4 tokens expired');
  await wallet.expectBalance(0);
  await expect(wallet.button('Send it again')).toHaveCount(0);
});

test('nothing is sent that is invalid, or that could not be stored first', async ({ demo, wallet }) => {
  expect(await wallet.press('Spend a token')).toContain('Top up first');
  await wallet.press('Top up');
  demo.requests.length = 0;
  await wallet.note.fill('  ');
  expect(await wallet.press('Spend a token')).toContain('Write a note');

  await wallet.note.fill('A note');
  await breakStorage(wallet);
  for (const button of ['Top up', 'Spend a token']) expect(await wallet.press(button)).toMatch(/stor/i);
  expect(demo.requests.filter((request) => /PrivateToken|issuer\/tokens/.test(`${request}`))).toEqual([]);
  await wallet.expectBalance(5);
});

test('no ticket is requested until the holder agrees to tracing', async ({ wallet }) => {
  await expect(wallet.keys.filter({ hasText: 'tracing' })).toHaveText([/^tickets/]);
  for (const button of ['Get a ticket', 'Cheat at both gates'])
    expect(await wallet.press(button)).toContain('Agree to tracing first');
  await expect(wallet.issuerSaw).toHaveCount(0);
  await wallet.agreement.check();
  await wallet.press('Get a ticket');
  await wallet.expectBalance(0, 1);
});

test('a voucher needs no agreement, and outlasts lost requests and a reload', async ({ page, wallet }) => {
  expect(await wallet.press('Redeem a voucher')).toContain('Get a voucher first');
  await page.route('**/issuer/vouchers', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  expect(await wallet.press('Get a voucher')).toContain('did not answer');
  expect(await wallet.press('Get a voucher')).toBe('Added 1 voucher.');
  const [second, first] = await wallet.issuerSaw.allTextContents();
  expect(second).toMatch(/^1 voucher request/);
  expect(first).toBe(second);

  await page.route('**/enter', (route) => route.abort(), { times: 1 });
  expect(await wallet.press('Redeem a voucher')).toContain('did not answer');
  await wallet.reload();
  expect(await wallet.press('Redeem a voucher')).toContain('The till took');
  await expect(wallet.history).toHaveText([/Spent a voucher.*−1$/, /Received 1 voucher/]);
});

test('a cheat is traced to its request, an honest holder is not, and markup stays text', async ({
  page,
  wallet,
}) => {
  const markup = '<img src=x><b>bold</b>';
  await wallet.agreement.check();
  await wallet.press('Get a ticket');
  await wallet.press('Use it once');
  await expect(wallet.story).toHaveText([/north gate admits/, /cannot tell who/]);

  await page.getByLabel('Name for the issuer').fill(markup);
  await wallet.press('Cheat at both gates');
  const requestId = await wallet.issuerSaw.first().locator('code').innerText();
  await expect(wallet.story).toContainText(['north gate', 'south gate', `request ${requestId}`, markup]);

  await wallet.press('Top up');
  await wallet.note.fill(markup);
  await wallet.press('Spend a token');
  await page.route('**/issuer/tickets', (route) => route.fulfill({ status: 400, json: { message: markup } }));
  await wallet.press('Get a ticket');
  for (const place of [wallet.issuerSaw.nth(1), wallet.siteSaw, wallet.status]) {
    await expect(place).toContainText(markup);
  }
  await expect(page.locator('main img, main b')).toHaveCount(0);
});

test('changed keys are pinned, and old tokens discarded, only when the user says so', async ({
  demo,
  page,
  wallet,
}) => {
  const oldPins = await wallet.keys.allTextContents();
  await wallet.press('Top up');
  await demo.restart();

  expect(await wallet.press('Top up')).toContain('nothing was requested');
  await wallet.reload();
  await expect(page.getByRole('alert')).toContainText('keys have changed');
  await expect(wallet.issuerSaw).toHaveCount(0);
  await expect(wallet.keys).toHaveText(oldPins);

  await wallet.press('Trust the new keys');
  await expect(page.getByRole('alert')).toBeEmpty();
  await wallet.expectBalance(0);
  await wallet.press('Top up');
  expect(await wallet.press('Spend a token')).toContain('The site accepted');

  page.once('dialog', (dialog) => dialog.dismiss());
  await wallet.press('Discard');
  await expect(wallet.keys).toHaveText([/Pinned/, /Pinned/, /Pinned/, /5 tokens under an old key/]);
  page.once('dialog', (dialog) => dialog.accept());
  await wallet.press('Discard');
  await expect(wallet.keys).toHaveCount(3);
  await expect(wallet.button('Top up')).toBeFocused();
  await wallet.expectBalance(4);
});

test('a backup restores in another browser, and says what it left out', async ({
  browser,
  demo,
  page,
  wallet,
}) => {
  await wallet.press('Top up');
  await wallet.press('Get a voucher');
  await wallet.agreement.check();
  await wallet.press('Get a ticket');
  await page.getByLabel('Passphrase').fill('a passphrase');
  const download = page.waitForEvent('download');
  expect(await wallet.press('Back up')).toContain('leaves out 1 unused ticket');
  const file = await (await download).path();

  const other = await WalletPage.open(await browser.newPage(), demo.url);
  await other.page.getByLabel('Backup file').setInputFiles(file);
  await other.page.getByLabel('Passphrase').fill('another');
  expect(await other.press('Restore')).toContain('does not open this backup');
  await other.expectBalance(0);
  await other.page.getByLabel('Passphrase').fill('a passphrase');
  expect(await other.press('Restore')).toMatch(/Restored 6 credentials.*leaves out 1 unused ticket/);
  await other.expectBalance(5, 0, 1);
  expect(await other.press('Spend a token')).toContain('The site accepted');
  expect(await other.press('Redeem a voucher')).toContain('The till took');
  expect(await wallet.press('Redeem a voucher')).toContain('has been spent here');
  await other.page.close();
});

test('the page says why when its WebAssembly cannot load', async ({ page }) => {
  await page.route('**/*.wasm', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }),
  );
  await page.goto('/');
  await expect(page.getByRole('alert')).toContainText(/cannot start.*HTML/);
});
