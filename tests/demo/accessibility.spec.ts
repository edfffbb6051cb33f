import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './support/demo.js';
import { SectionPage } from './support/section-page.js';

const CHARTED = [
  'mayo1-fast',
  'mayo1-balanced',
  'mayo1-short',
  'uov-fast',
  'mayo3-fast',
  'mayo5-fast',
  'shake-mayo1-fast',
  'rain-mayo1-fast',
];

test('the keyboard alone reaches every step, and axe finds nothing in light or on a dark phone', async ({
  demo,
  page,
  wallet,
}) => {
  // It measures every scheme and runs axe twice.
  test.slow();
  const violations = async () => (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations;
  async function tabAndEnter(tabs: number): Promise<string> {
    for (let count = 0; count < tabs; count++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    return wallet.settled();
  }

  const links = await page.getByRole('navigation').getByRole('link').count();
  expect(await tabAndEnter(links + 2)).toContain('Added 5 tokens');
  await page.keyboard.press('Tab');
  await page.keyboard.insertText('W'.repeat(140));
  expect(await tabAndEnter(0)).toContain('The site accepted');
  expect(await tabAndEnter(2)).toContain('The site refused');
  expect(await tabAndEnter(1)).toContain('Added 1 voucher');
  expect(await tabAndEnter(1)).toContain('The till took');
  for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
  expect(await tabAndEnter(3)).toContain('traced');
  expect(await tabAndEnter(5)).toContain('Measured');

  for (const [name, unit] of [
    ['Size of a token', 'bytes'],
    ['Time to verify', 'ms'],
  ]) {
    const rows = CHARTED.map((scheme) => new RegExp(`^${scheme}.*\\d ${unit}$`));
    await expect(page.getByRole('table', { name: `${name}` }).getByRole('row')).toHaveText(rows);
  }
  const sizes = page.getByRole('table', { name: 'Size of a token' });
  await expect(sizes.getByRole('rowheader', { name: 'experimental' })).toHaveText([/^rain-mayo1-fast/]);
  expect(await violations()).toEqual([]);

  await demo.restart();
  await wallet.press('Top up');
  await expect(wallet.button('Trust the new keys')).toBeVisible();
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 320, height: 640 });
  expect(await violations()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
});

test('the keyboard alone signs with the split key, and axe finds nothing there', async ({ page }) => {
  const section = await SectionPage.open(page, 'threshold');
  const links = await page.getByRole('navigation').getByRole('link').count();
  for (let count = 0; count < links + 5; count++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(section.status).toContainText('a new key');
  for (let count = 0; count < 2; count++) await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('Enter');
  await expect(section.status).toContainText('the signature verifies');
  await section.expectAccessible();
});
