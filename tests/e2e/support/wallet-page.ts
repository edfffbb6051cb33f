import { expect, type Locator, type Page } from '@playwright/test';

/** The blind credentials section, found by the roles and names that a visitor meets. */
export class WalletPage {
  readonly page: Page;
  readonly status: Locator;
  readonly note: Locator;
  readonly credentials: Locator;
  readonly issuerSaw: Locator;
  readonly siteSaw: Locator;

  private constructor(page: Page) {
    const rows = (name: string) => page.getByRole('region', { name }).getByRole('listitem');
    this.page = page;
    this.status = page.getByRole('status');
    this.note = page.getByLabel('Note to post');
    this.credentials = rows('Your wallet');
    this.issuerSaw = rows('What the issuer saw');
    this.siteSaw = rows('What the site saw');
  }

  static async open(page: Page, url = '/'): Promise<WalletPage> {
    const wallet = new WalletPage(page);
    await page.goto(url);
    await wallet.#settled();
    return wallet;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.#settled();
  }

  /** The first button with this text, which in the list is the newest credential's. */
  button(text: string): Locator {
    return this.page.getByRole('button', { name: new RegExp(`^${text}(:|$)`) }).first();
  }

  async press(text: string): Promise<void> {
    await this.button(text).click();
    await this.#settled();
  }

  /** Collects, from now on, the bodies that the page posts to an endpoint. */
  postsTo(endpoint: 'issue' | 'spend'): Record<string, string>[] {
    const bodies: Record<string, string>[] = [];
    this.page.on('request', (request) => {
      if (request.url().endsWith(`/${endpoint}`)) bodies.push(request.postDataJSON());
    });
    return bodies;
  }

  async #settled(): Promise<void> {
    await expect(this.status).not.toHaveText('Working…');
  }
}
