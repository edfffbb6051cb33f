import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Demo } from './demo.ts';
import { SitePage } from './site-page.ts';

const TITLES = { wallet: 'Balance', board: 'Post a note', station: 'Gates', speed: 'Sizes and times' };

/** The wallet's home and the sites that take its tokens, found by the roles and names that a visitor meets. */
export class WalletPage extends SitePage<keyof typeof TITLES> {
  readonly note: Locator;
  readonly warnings: Locator;

  private constructor(page: Page) {
    super(page, TITLES);
    this.note = page.getByLabel('Your note');
    this.warnings = page.getByText('has not confirmed');
  }

  static override async open(page: Page, url = '/'): Promise<WalletPage> {
    const wallet = new WalletPage(page);
    await page.goto(url);
    await wallet.panel('wallet').waitFor();
    return wallet;
  }

  /** Changes screen without a reload. */
  async visit(id: keyof typeof TITLES): Promise<void> {
    await this.page.evaluate((hash) => location.assign(hash), `#${id}`);
    await this.panel(id).waitFor();
  }

  /** Presses a button, or does `act` in its place, and gives the outcome that its form announces. */
  async run(
    name: string,
    act: (button: Locator) => Promise<unknown> = (button) => button.press('Enter'),
  ): Promise<string> {
    const button = this.button(name);
    const status = await button
      .locator('xpath=ancestor::*[*[@role="status"]][1]/*[@role="status"]')
      .elementHandle();
    // Firefox gives keys only to the window in front.
    await this.page.bringToFront();
    await act(button);
    // Waits in the page, since `expect` polls ever more slowly.
    const outcome = await this.page.waitForFunction(
      (line) => !line?.classList.contains('working') && line?.textContent,
      status,
    );
    return `${await outcome.jsonValue()}`;
  }

  async post(text: string): Promise<string> {
    await this.note.fill(text);
    return this.run('Post for one token');
  }

  /** Fills in the station's form for a ticket. */
  async agree(name: string): Promise<void> {
    await this.page.getByLabel('Your name').fill(name);
    await this.page.getByLabel('I agree to tracing').check();
  }

  /** On any screen that counts them, such as "4 tokens". With `doubt`, one of them is not confirmed. */
  expectToHold(things: string, { doubt = false } = {}): Promise<void> {
    const text = doubt ? `You have ${things}. This site may have seen 1 already.` : `You have ${things}.`;
    const inWallet = this.region('In your wallet').getByText(things, { exact: true });
    return expect(this.page.getByText(text, { exact: true }).or(inWallet)).toBeVisible();
  }
}

/** Restarts the issuer with new keys. The function that it gives brings the old ones back. */
export async function changeKeys(demo: Demo): Promise<() => Promise<void>> {
  const folder = join(demo.data, 'wallet', new URL(demo.url).host.replace(':', '-'));
  function rename(from: string, to: string): Promise<void> {
    for (const noun of ['token', 'voucher', 'ticket'])
      renameSync(join(folder, noun + from), join(folder, noun + to));
    return demo.restart();
  }
  await rename('.key', '.old');
  return () => rename('.old', '.key');
}
