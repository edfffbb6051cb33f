import { expect } from '@playwright/test';
import { SCHEMES } from '../../web-demo/page/speed/schemes.ts';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';

test('the charts measure every scheme, and keep the figures over a reload', async ({ page, wallet }) => {
  await wallet.visit('speed');
  expect(await wallet.run('Measure on this device')).toBe('Measured 8 schemes.');
  await page.reload();
  for (const [name, unit] of Object.entries({ 'Size of a token': 'bytes', 'Time to verify': 'ms' })) {
    const rows = Object.keys(SCHEMES).map((scheme) => new RegExp(`^${scheme}.*\\d ${unit}$`));
    await expect(page.getByRole('table', { name }).getByRole('row')).toHaveText(rows);
  }
  const sizes = page.getByRole('table', { name: 'Size of a token' });
  await expect(sizes.getByRole('rowheader', { name: 'experimental' })).toHaveText([/^rain-mayo1-fast/]);
  await expectAccessible(page);
});
