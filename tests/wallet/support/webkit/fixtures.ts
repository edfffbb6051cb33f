// Playwright drives only its own build of WebKit, so these fixtures put a stock one behind `context` and `page`.
import { type BrowserContext, test as base } from '@playwright/test';
import { Builder, type WebDriver } from 'selenium-webdriver';
import { type InWindow, Tab } from './tab.js';

class Session {
  readonly #driver: WebDriver;
  readonly #baseURL: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #current: string | undefined;

  constructor(driver: WebDriver, baseURL: string | undefined) {
    this.#driver = driver;
    this.#baseURL = baseURL;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  async newPage() {
    const driver = this.#driver;
    const handle = await this.#inTurn(async () => {
      if (this.#current) await driver.switchTo().newWindow('window');
      this.#current = await driver.getWindowHandle();
      return this.#current;
    });
    const inWindow: InWindow = (work) =>
      this.#inTurn(async () => {
        // Switching never returns while a dialog is open.
        if (this.#current !== handle) await driver.switchTo().window(handle);
        this.#current = handle;
        return work(driver);
      });
    return Object.assign(new Tab(inWindow, this.#baseURL), { context: () => this });
  }

  /** They are set for the open page's host, which is every server's here, since cookies ignore ports. */
  async addCookies(cookies: { name: string; value: string }[]): Promise<void> {
    for (const { name, value } of cookies)
      await this.#inTurn(() => this.#driver.manage().addCookie({ name, value }));
  }
}

export const test = base.extend({
  // A browser for each test, since a session has only one store of data.
  context: async ({ baseURL, proxy }, use) => {
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(`${process.env.PQVEIL_WEBKIT_DRIVER}`)
      .withCapabilities({
        browserName: 'MiniBrowser',
        unhandledPromptBehavior: 'ignore',
        ...(proxy && { proxy: { proxyType: 'manual', httpProxy: new URL(proxy.server).host } }),
      })
      .build();
    await use(new Session(driver, baseURL) as unknown as BrowserContext);
    await driver.quit();
  },
});
