import { expect, test } from '@playwright/test';
import { Application, freePort } from './support/application.js';

test('examples/age-gate admits only adults, through a restart and a rotation', async ({ page, request }) => {
  const [PORT, ISSUER_PORT] = [await freePort(), await freePort()];
  const url = `http://localhost:${PORT}`;
  const application = new Application('age-gate', { PORT, ISSUER_PORT });
  const heading = page.getByRole('heading');
  const getCard = async (code: string) => {
    await page.getByLabel('Code').fill(code);
    await page.getByRole('button', { name: 'Get a card' }).click();
  };
  const showCard = () => page.getByRole('button', { name: 'Show my card' }).click();
  const keys = async () => (await (await request.get(`${url}/issuer.json`)).json()).keys;
  try {
    await application.rotate();
    await application.start();
    await page.goto(`${url}/cellar`);
    await getCard('adult');
    await showCard();
    await expect(heading).toHaveText('The cellar');
    await expect(page.getByRole('img')).toHaveJSProperty('naturalWidth', 40);
    expect((await request.get(`${url}/cellar/bottle.svg`)).status()).toBe(401);

    await application.start();
    await page.getByRole('link').click();
    await expect(heading).toHaveText('Red wines');

    // Withdrawing the key ends its sessions and its cards.
    const before = await keys();
    await application.rotate('--start-in', '0', '--overlap', '0');
    await expect.poll(keys).not.toEqual(before);
    await page.reload();
    await getCard('minor');
    await expect(page.getByRole('status')).toContainText('does not show that you are 18');
    await getCard('adult');
    await showCard();
    await expect(heading).toHaveText('Red wines');
  } finally {
    await application.remove();
  }
});
