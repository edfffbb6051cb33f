import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';

/** Runs in the page. Lists what is too low for a finger, but for links within a sentence. */
function smallTargets(): string[] {
  return [...document.querySelectorAll('a, button, summary, select, input, textarea')]
    .filter((target) => target.checkVisibility() && getComputedStyle(target).display !== 'inline')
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

/** The status line of the form that has `control`. */
const statusOf = (control: Locator) =>
  control.locator('xpath=ancestor::form/following-sibling::*[@role="status"]');

/** A section of the demo, found by the roles and names that a visitor meets. */
export class SectionPage {
  readonly page: Page;
  /** Of the form that was used last. */
  status: Locator;

  private constructor(page: Page) {
    this.page = page;
    this.status = page.getByRole('status').first();
  }

  static async open(page: Page, id: string): Promise<SectionPage> {
    await page.goto(`/#${id}`);
    await page.locator('main .card:visible').first().waitFor();
    return new SectionPage(page);
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  box(name: string): Locator {
    return this.page.getByRole('textbox', { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  rows(region: string): Locator {
    return this.page.getByRole('region', { name: region }).getByRole('listitem');
  }

  /** Presses a button by the keyboard, then the `answers` to its question, and gives its form's outcome. */
  press(name: string | Locator, ...answers: string[]): Promise<string> {
    return this.#submit(typeof name === 'string' ? this.button(name) : name, answers);
  }

  /** Types a text and presses Enter. */
  async enter(name: string | Locator, text: string, ...answers: string[]): Promise<string> {
    const box = typeof name === 'string' ? this.box(name) : name;
    await box.fill(text);
    return this.#submit(box, answers);
  }

  /** Leaves the page dark and narrow. */
  async expectAccessible(): Promise<void> {
    await expectAccessible(this.page);
  }

  async #submit(control: Locator, answers: string[]): Promise<string> {
    // The control may be gone or renamed once its task has run.
    const status = await statusOf(control).elementHandle();
    const index = await status.evaluate((own) =>
      [...document.querySelectorAll('[role=status]')].indexOf(own),
    );
    this.status = this.page.locator('[role=status]').nth(index);
    await control.press('Enter');
    for (const answer of answers) await this.button(answer).press('Enter');
    // It waits in the page, since `expect` polls ever more slowly.
    await this.page.waitForFunction((own) => !own.classList.contains('working'), status, { polling: 50 });
    return (await status.textContent()) ?? '';
  }
}
