import { expect, type Locator, type Page } from '@playwright/test';
import { SitePage } from './site-page.ts';

const PANELS = {
  issuer: 'The issuer',
  gate: 'The age gate',
  account: 'The forum: your account',
  writing: 'The forum: write a post',
};

type Panel = keyof typeof PANELS;

export class CardsPage extends SitePage<Panel> {
  readonly words: Locator;
  readonly posts: Locator;

  private constructor(page: Page) {
    super(page, PANELS);
    this.words = this.box('Your post');
    this.posts = this.rows('The forum: all posts');
  }

  static override async open(page: Page): Promise<CardsPage> {
    await page.goto('/#cards');
    return new CardsPage(page);
  }

  async getCard(name: string, born: string): Promise<string> {
    await this.page.getByLabel('Date of birth').fill(born);
    await this.page.getByLabel('Country').selectOption('Japan');
    await this.page.getByLabel('Name, for the issuer').fill(name);
    await this.page.keyboard.press('Enter');
    return this.outcome('issuer');
  }

  /** Presses a site's button, and answers the wallet's question. */
  visit(panel: Panel, button: string, answer = 'Show my card'): Promise<string> {
    return this.use(panel, button, answer);
  }

  async post(text: string, answer = 'Show my card'): Promise<string> {
    await this.words.fill(text);
    await this.words.press('Enter');
    await this.answer(answer);
    return this.outcome('writing');
  }

  expectLeft(posts: number): Promise<void> {
    return expect(this.panel('writing')).toContainText(`You have ${posts} of 5 posts left today.`);
  }
}
