import { expect, type Locator, type Page } from '@playwright/test';

const PANELS = {
  issuer: 'The issuer',
  gate: 'The age gate',
  account: 'The forum: your account',
  writing: 'The forum: write a post',
};

type Panel = keyof typeof PANELS;

/** The cards section, found by the roles and names that a visitor meets. */
export class CardsPage {
  readonly page: Page;
  readonly dialog: Locator;
  readonly box: Locator;
  readonly posts: Locator;

  private constructor(page: Page) {
    this.page = page;
    this.dialog = page.getByRole('dialog');
    this.box = page.getByRole('textbox', { name: 'Your post' });
    this.posts = this.rows('The forum: all posts');
  }

  static async open(page: Page): Promise<CardsPage> {
    await page.goto('/#cards');
    return new CardsPage(page);
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  panel(name: Panel): Locator {
    return this.region(PANELS[name]);
  }

  rows(region: string): Locator {
    return this.region(region).getByRole('listitem');
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** What a panel announces. It waits in the page, since `expect` polls ever more slowly. */
  async outcome(name: Panel): Promise<string> {
    const selector = `[aria-label="${PANELS[name]}"] [role=status]`;
    await this.page.waitForFunction((selector) => {
      const text = document.querySelector(selector)?.textContent;
      return text && text !== 'Working…';
    }, selector);
    return this.page.locator(selector).innerText();
  }

  /** Presses Enter on a button, which is quicker than a click: that waits for the page to stand still. */
  async press(name: string): Promise<void> {
    if (['Show my card', 'Decline', 'Close'].includes(name))
      await this.page.waitForFunction(() => document.querySelector('dialog[open]'));
    await this.button(name).press('Enter');
  }

  async getCard(name: string, born: string): Promise<string> {
    await this.page.getByLabel('Date of birth').fill(born);
    await this.page.getByLabel('Country').selectOption('Japan');
    await this.page.getByLabel('Name, for the issuer').fill(name);
    await this.page.keyboard.press('Enter');
    return this.outcome('issuer');
  }

  /** Presses a site's button, and answers the wallet's question. */
  async visit(panel: Panel, button: string, answer = 'Show my card'): Promise<string> {
    await this.press(button);
    await this.press(answer);
    return this.outcome(panel);
  }

  async post(text: string, answer = 'Show my card'): Promise<string> {
    await this.box.fill(text);
    await this.box.press('Enter');
    await this.press(answer);
    return this.outcome('writing');
  }

  expectLeft(posts: number): Promise<void> {
    return expect(this.panel('writing')).toContainText(`You have ${posts} of 5 posts left today.`);
  }
}
