// What every screen shares: the navigation, starting again, and the warning about storage.
import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { SectionPage } from './support/section-page.ts';

test('a screen that cannot start says why, and starts at another try', async ({ demo, page }) => {
  const section = await SectionPage.open(page, 'tools');
  const alert = page.getByRole('alert');
  await expectAccessible(page);
  await expect(page.getByRole('navigation').getByRole('link').first()).toHaveText('Wallet');

  await test.step('its code does not arrive', async () => {
    const proxy = demo.fail(/^GET/, 502, { times: Infinity });
    await page.getByRole('link', { name: 'Proofs' }).click();
    await expect(alert).toContainText('This screen cannot start. Its code did not arrive.');
    expect(await section.press('Try again')).toMatch(/^The server is busy/);
    proxy.stop();
    await section.button('Try again').click();
    await expect(section.button('Prove')).toBeVisible();
  });

  await test.step('the server is away', async () => {
    await page.route('**/api/threshold/servers', (route) => route.abort());
    await page.goto('/#threshold');
    await expect(alert).toContainText('This screen cannot start. The server did not answer.');
    // An empty list spares the test two server processes.
    await page.route('**/api/threshold/servers', (route) => route.fulfill({ json: [] }));
    await section.button('Try again').click();
    await expect(section.button('New account')).toBeVisible();
  });
});

test('blocked storage is named, loses no draft, and is used again once it is allowed', async ({ page }) => {
  await page.addInitScript(() => {
    const blocker = { isOn: !location.search };
    Object.assign(globalThis, { blocker });
    for (const name of ['localStorage', 'indexedDB'] as const) {
      const real = window[name];
      const get = () => {
        if (blocker.isOn) throw new DOMException('Access is denied.', 'SecurityError');
        return real;
      };
      Object.defineProperty(window, name, { get });
    }
  });
  const section = await SectionPage.open(page, 'sign');
  const alerts = page.getByRole('alert');
  expect(await section.enter('Message', 'A draft')).toMatch(/^This browser’s storage is full or blocked/);
  await expect(alerts).toContainText(['a reload will lose', 'Your keys cannot be read']);

  await page.getByRole('link', { name: 'Wallet', exact: true }).click();
  await expect(alerts.last()).toContainText(
    'This screen cannot start. This browser’s storage is full or blocked',
  );
  await page.goBack();
  await expect(section.box('Message')).toHaveValue('A draft');

  await page.evaluate('blocker.isOn = false');
  expect(await section.press('Sign')).toMatch(/^Signed 7 bytes/);
  await expect(alerts).toHaveCount(0);
  await page.goto('/?allowed#sign');
  await expect(section.box('Message')).toHaveValue('A draft');
});
