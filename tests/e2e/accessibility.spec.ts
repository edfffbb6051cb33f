import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './support/demo.js';

test('axe finds nothing, in light on a desktop and in dark on a phone', async ({ demo, page, wallet }) => {
  const violations = async () => (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations;
  await wallet.press('Get a credential');
  await wallet.note.fill('W'.repeat(140));
  await wallet.press('Spend');
  await wallet.press('Get a credential');
  await wallet.press('Spend again');
  expect(await violations()).toEqual([]);

  await demo.restart();
  await wallet.reload();
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 320, height: 640 });
  expect(await violations()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
});

test('the keyboard alone gets, spends and removes a credential', async ({ page, wallet }) => {
  async function type(...keys: string[]): Promise<void> {
    for (const key of keys) await page.keyboard.press(key);
  }

  const links = await page.getByRole('navigation').getByRole('link').count();
  await type(...Array(links).fill('Tab'), 'Tab', 'Enter');
  await expect(wallet.status).toContainText('ready to spend');
  await type('Tab', 'Tab', 'Enter');
  await expect(wallet.status).toContainText('The site accepted');
  await expect(wallet.button('Spend again')).toBeFocused();
  await type('Tab', 'Enter');
  await expect(wallet.status).toContainText('was removed');
  await expect(wallet.button('Get a credential')).toBeFocused();
});
