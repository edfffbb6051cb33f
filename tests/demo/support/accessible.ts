import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

/** Runs in the page. Lists what is too low for a finger. */
function smallTargets(): string[] {
  return [...document.querySelectorAll('a, button, summary, select, input, textarea')]
    .filter((target) => target.checkVisibility())
    .filter((target) => target.getBoundingClientRect().height < 44)
    .map((target) => target.outerHTML);
}

/** Leaves the page dark and narrow. */
export async function expectAccessible(page: Page): Promise<void> {
  const violations = async () => (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations;
  expect(await violations()).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 320, height: 640 });
  expect(await violations()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
  expect(await page.evaluate(smallTargets)).toEqual([]);
}
