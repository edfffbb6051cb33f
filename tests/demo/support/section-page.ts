import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** Leaves the page dark and narrow. */
export async function expectAccessible(page: Page): Promise<void> {
  const violations = async () => (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations;
  expect(await violations()).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 320, height: 640 });
  expect(await violations()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
}

/** A section of the demo, found by the roles and names that a visitor meets. */
export class SectionPage {
  readonly page: Page;
  readonly status: Locator;

  private constructor(page: Page) {
    this.page = page;
    this.status = page.getByRole('status');
  }

  static async open(page: Page, id: string): Promise<SectionPage> {
    const section = new SectionPage(page);
    await page.goto(`/#${id}`);
    await section.#settled();
    return section;
  }

  box(name: string): Locator {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  rows(region: string): Locator {
    return this.page.getByRole('region', { name: region }).getByRole('listitem');
  }

  /** Presses a button, and gives the outcome that the page announces. */
  async press(name: string): Promise<string> {
    await this.page.getByRole('button', { name, exact: true }).click();
    await this.#settled();
    return this.status.innerText();
  }

  /** Leaves the page dark and narrow. */
  async expectAccessible(): Promise<void> {
    await expectAccessible(this.page);
  }

  async #settled(): Promise<void> {
    await expect(this.status).not.toHaveText('Working…');
  }
}
