// The wallet's home screen. What `pqveil/wallet` itself promises is in tests/wallet.
import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { changeKeys } from './support/wallet-page.ts';

test('a top-up outlasts a proxy, a lost reply, a hang and a failed log, and acts once', async ({
  browserName,
  demo,
  page,
  wallet,
}) => {
  for (const fault of [429, 502, 503] as const) {
    demo.fail('issuer/tokens', fault);
    expect(await wallet.run('Top up')).toBe('The server is busy or out of order. Try again in a moment.');
  }
  demo.fail('issuer/tokens', 'lose-reply');
  expect(await wallet.run('Top up')).toContain('did not answer');
  await expect(wallet.rows('Needs attention')).toHaveText([/not answered 5 token requests/]);

  const { reached } = demo.fail('issuer/tokens', 'hang');
  const stopped = await wallet.run('Top up', async (button) => {
    await button.click();
    await reached;
    expect(await wallet.run('Restore')).toBe('Choose a backup file first.');
    await wallet.button('Cancel').click();
  });
  expect(stopped).toBe('You stopped waiting.');

  const log = demo.fail('issuer/seen', 502, { times: Infinity });
  // In Firefox, Playwright's double click arrives as two single ones, and the second would mean "Cancel".
  const clickCount = browserName === 'firefox' ? 1 : 2;
  expect(await wallet.run('Top up', (button) => button.click({ clickCount }))).toBe('Added 5 tokens.');
  await expect(wallet.region('What the issuer saw')).toContainText('could not be loaded');
  await expect(wallet.region('Needs attention')).toBeHidden();
  log.stop();

  await demo.restart();
  await page.reload();
  await wallet.expectToHold('5 tokens');
  await expect(wallet.rows('What the issuer saw')).toHaveCount(2);
  const batches = await wallet.rows('What the issuer saw').locator('code').allTextContents();
  const [second, first] = batches.map((ids) => ids.split(' ').sort());
  expect(second).toEqual(first);
});

test('changed keys are trusted, and old tokens discarded, only when the visitor says so', async ({
  demo,
  page,
  wallet,
}) => {
  await wallet.run('Top up');
  await changeKeys(demo);
  expect(await wallet.run('Top up')).toContain('nothing was requested');
  await expect(wallet.rows('Trusted keys')).toContainText([
    'Retired',
    'Retired',
    'Retired',
    '5 tokens under a key',
  ]);
  await expect(wallet.rows('Needs attention')).toHaveText([/No site here takes 5 tokens/]);
  await wallet.expectToHold('0 tokens');
  await expectAccessible(page);

  await wallet.run('Trust the new keys');
  await expect(wallet.button('Top up')).toBeFocused();
  await expect(wallet.region('Balance')).not.toContainText('Review the new key');
  expect(await wallet.run('Top up', () => page.keyboard.press('Enter'))).toBe('Added 5 tokens.');
  const discard = (answer: string) =>
    wallet.run('Discard 5 tokens', (button) => button.click().then(() => wallet.button(answer).click()));
  expect(await discard('Keep them')).toBe('Kept 5 tokens.');
  expect(await discard('Discard them')).toBe('Discarded 5 tokens.');
  await expect(wallet.rows('Trusted keys')).toHaveText(Array(3).fill(/Trusted$/));
  await wallet.expectToHold('5 tokens');
});

test('with full storage nothing is sent or lost, and the wallet works again afterwards', async ({
  demo,
  wallet,
}) => {
  await wallet.run('Top up');
  const mend = await wallet.fillUp('wallet');
  demo.requests.length = 0;
  expect(await wallet.run('Top up')).toContain('storage is full');
  await wallet.visit('station');
  expect(await wallet.run('Get a voucher')).toContain('storage is full');
  await wallet.visit('board');
  expect(await wallet.post('A note')).toContain('storage is full');
  expect(
    demo.requests.filter((request) => /PrivateToken|issuer\/(tokens|vouchers)/.test(`${request}`)),
  ).toEqual([]);

  await mend();
  expect(await wallet.run('Post for one token')).toBe('Your note is on the board.');
  await wallet.expectToHold('4 tokens');
});

test('the page says why when storage is blocked or its code cannot load, and starts afterwards', async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = () => {
      IDBFactory.prototype.open = open;
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  });
  await page.route('**/*.wasm', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }),
  );
  await page.goto('/');
  const retry = page.getByRole('button', { name: 'Try again' });
  await expect(page.getByRole('alert')).toContainText(/cannot start.*full or blocked/);
  await retry.click();
  await expect(page.getByRole('alert')).toContainText(/cannot start.*could not load its code/);
  await page.unrouteAll();
  await retry.click();
  await expect(page.getByRole('button', { name: 'Top up' })).toBeVisible();
});
