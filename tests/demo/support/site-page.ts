import type { Locator, Page } from '@playwright/test';
import { SectionPage } from './section-page.ts';

export const NO_ANSWER = 'The server did not answer. Check that it runs, then try again.';
export const BUSY = 'The server is busy or out of order. Try again in a moment.';

/** A section whose forms go by short names, for tests that act while a form is at work. */
export class SitePage<Panel extends string> extends SectionPage {
  readonly #titles: Record<Panel, string>;

  constructor(page: Page, titles: Record<Panel, string>) {
    super(page);
    this.#titles = titles;
  }

  panel(name: Panel): Locator {
    return this.region(this.#titles[name]);
  }

  /** What a panel announces. It waits in the page, since `expect` polls ever more slowly. */
  async outcome(name: Panel): Promise<string> {
    const selector = `[aria-label="${this.#titles[name]}"] > [role=status]:not(.working)`;
    const text = await this.page.waitForFunction(
      (each) => document.querySelector(each)?.textContent,
      selector,
    );
    return String(await text.jsonValue());
  }

  /** Presses a panel's button, answers its dialog if it has one, and gives the outcome. */
  async use(panel: Panel, button: string, answer?: string): Promise<string> {
    await this.panel(panel).getByRole('button', { name: button, exact: true }).press('Enter');
    if (answer) await this.answer(answer);
    return this.outcome(panel);
  }
}
