import { expect, type Locator, type Page } from '@playwright/test';

/** The wallet section, found by the roles and names that a visitor meets. */
export class WalletPage {
  readonly page: Page;
  readonly status: Locator;
  readonly note: Locator;
  readonly agreement: Locator;
  readonly balance: Locator;
  readonly history: Locator;
  readonly issuerSaw: Locator;
  readonly siteSaw: Locator;
  readonly story: Locator;
  readonly keys: Locator;

  private constructor(page: Page) {
    const rows = (name: string) => page.getByRole('region', { name }).getByRole('listitem');
    this.page = page;
    this.status = page.getByRole('status');
    this.note = page.getByLabel('Note to post');
    this.agreement = page.getByLabel('I agree to tracing');
    this.balance = page.getByRole('region', { name: 'Balance' });
    this.history = rows('History');
    this.issuerSaw = rows('What the issuer saw');
    this.siteSaw = rows('What the site saw');
    this.story = rows('Catch a double spender');
    this.keys = rows('Pinned keys');
  }

  static async open(page: Page, url = '/'): Promise<WalletPage> {
    const wallet = new WalletPage(page);
    await page.goto(url);
    await wallet.settled();
    return wallet;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settled();
  }

  /** The first button with this text. */
  button(text: string): Locator {
    return this.page.getByRole('button', { name: new RegExp(`^${text}(:|$)`) }).first();
  }

  /** Presses a button, and gives the outcome that the page announces. */
  async press(text: string): Promise<string> {
    await this.button(text).click();
    return this.settled();
  }

  /** Waits in the page, since `expect` polls ever more slowly. */
  async settled(): Promise<string> {
    await this.page.waitForFunction(() => {
      const text = document.querySelector('[role=status]')?.textContent;
      return text && text !== 'Working…';
    });
    return this.status.innerText();
  }

  expectBalance(tokens: number, tickets = 0, vouchers = 0): Promise<void> {
    return expect(this.balance).toContainText(
      new RegExp(`Balance${tokens} tokens?with ${tickets} tickets? and ${vouchers} voucher`),
    );
  }
}
