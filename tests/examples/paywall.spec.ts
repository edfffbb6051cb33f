import { expect, test } from '@playwright/test';
import { Application, freePort } from './support/application.js';

test('examples/paywall meters articles through a restart and two rotations', async ({ page, request }) => {
  const PORT = await freePort();
  const url = `http://localhost:${PORT}`;
  const application = new Application('paywall', { PORT });
  const follow = (name: string) => page.getByRole('link', { name }).click();
  const expectArticle = async (name: string) => {
    await expect(page.getByRole('heading')).toHaveText(`On ${name}`);
    await expect(page.getByRole('img')).toHaveJSProperty('naturalWidth', 600);
  };
  const read = async (name: string) => {
    await follow('Front page');
    await follow(`On ${name}`);
    await expectArticle(name);
  };
  const logIn = async (name: string) => {
    await page.getByLabel('Name').fill(name);
    await page.getByLabel('Password').fill('a long enough password');
    await page.getByRole('button').click();
    await expect(page.getByText(`You are logged in as ${name}.`)).toBeVisible();
  };
  const expectKeys = (count: number) =>
    expect.poll(async () => (await request.get(`${url}/pqveil/keys.json`)).json()).toHaveLength(count);
  try {
    await application.rotate();
    await application.start();
    await page.goto(`${url}/articles/tides`);
    await follow('Log in');
    await logIn('first');
    await read('tides');
    await page.getByLabel('Comment').fill('<b>Twice</b> a day');
    await page.getByRole('button').click();
    await expect(page.getByRole('listitem')).toHaveText('<b>Twice</b> a day');

    await application.start();
    await read('tides');
    await read('bees');

    // Tokens under the old key stay good. Five articles open, so neither the comment nor the restart cost one.
    await application.rotate('--start-in', '0');
    await expectKeys(2);
    for (const name of ['bread', 'comets', 'maps']) await read(name);
    await follow('Front page');
    await follow('On bridges');
    await expect(page.getByRole('status')).toHaveText('You have used all of yours for now.');

    await application.rotate('--start-in', '0', '--overlap', '0');
    await expectKeys(1);
    await page.context().clearCookies();
    await page.goto(`${url}/account`);
    await logIn('second');
    await read('bridges');
  } finally {
    await application.remove();
  }
});
