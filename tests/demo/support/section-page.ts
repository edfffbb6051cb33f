import type { Locator, Page } from '@playwright/test';

/** The status line of the form that has `control`. */
const statusOf = (control: Locator) =>
  control.locator('xpath=ancestor::form/following-sibling::*[@role="status"]');

/** A section of the demo, found by the roles and names that a visitor meets. */
export class SectionPage {
  readonly page: Page;
  readonly dialog: Locator;
  /** Of the form that was used last. */
  status: Locator;

  protected constructor(page: Page) {
    this.page = page;
    this.dialog = page.getByRole('dialog');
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
    return this.region(region).getByRole('listitem');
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

  /** Presses a button, and waits for no outcome. Enter is quicker than a click, which waits for the page to stand still. */
  start(name: string): Promise<void> {
    return this.button(name).press('Enter');
  }

  async answer(button: string): Promise<void> {
    await this.page.waitForFunction(() => document.querySelector('dialog[open]'));
    await this.start(button);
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

  async #submit(control: Locator, answers: string[]): Promise<string> {
    // The control may be gone or renamed once its task has run.
    const status = await statusOf(control).elementHandle();
    const index = await status.evaluate((own) =>
      [...document.querySelectorAll('[role=status]')].indexOf(own),
    );
    this.status = this.page.locator('[role=status]').nth(index);
    await control.press('Enter');
    for (const answer of answers) await this.start(answer);
    // It waits in the page, since `expect` polls ever more slowly.
    await this.page.waitForFunction((own) => !own.classList.contains('working'), status, { polling: 50 });
    return (await status.textContent()) ?? '';
  }
}
