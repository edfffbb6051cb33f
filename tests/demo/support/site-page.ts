import type { Locator, Page } from '@playwright/test';

export const NO_ANSWER = 'The server did not answer. Check that it runs, then try again.';
export const BUSY = 'The server is busy or out of order. Try again in a moment.';

/** A screen of several forms, found by the roles and names that a visitor meets. */
export class SitePage<Panel extends string> {
  readonly page: Page;
  readonly dialog: Locator;
  readonly #titles: Record<Panel, string>;

  constructor(page: Page, titles: Record<Panel, string>) {
    this.page = page;
    this.dialog = page.getByRole('dialog');
    this.#titles = titles;
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  panel(name: Panel): Locator {
    return this.region(this.#titles[name]);
  }

  rows(region: string): Locator {
    return this.region(region).getByRole('listitem');
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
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

  /** Presses Enter on a button, which is quicker than a click: that waits for the page to stand still. */
  press(name: string): Promise<void> {
    return this.button(name).press('Enter');
  }

  /** Presses a panel's button, answers its dialog if it has one, and gives the outcome. */
  async use(panel: Panel, button: string, answer?: string): Promise<string> {
    await this.panel(panel).getByRole('button', { name: button, exact: true }).press('Enter');
    if (answer) await this.answer(answer);
    return this.outcome(panel);
  }

  async answer(button: string): Promise<void> {
    await this.page.waitForFunction(() => document.querySelector('dialog[open]'));
    await this.press(button);
  }

  /** Until the function that it gives is called, or the page is reloaded, every write to that storage fails. */
  async fillUp(storage: 'drafts' | 'wallet'): Promise<() => Promise<void>> {
    const free = await this.page.evaluateHandle((storage) => {
      const [prototype, name] =
        storage === 'drafts' ? [Storage.prototype, 'setItem'] : [IDBObjectStore.prototype, 'put'];
      const write = Reflect.get(prototype, name);
      Reflect.set(prototype, name, () => {
        throw new DOMException('Full', 'QuotaExceededError');
      });
      return () => void Reflect.set(prototype, name, write);
    }, storage);
    return () => free.evaluate((restore) => restore());
  }
}
