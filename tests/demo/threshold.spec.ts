import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createApp } from '../../web-demo/server/app.js';
import { listen } from '../../web-demo/server/listen.js';
import { SECTIONS } from '../../web-demo/server/sections.js';
import { createThresholdApi } from '../../web-demo/server/threshold/api.js';
import { test } from './support/demo.js';
import { SectionPage } from './support/section-page.js';

const signedIn = (epoch: number) => `The three parties signed in epoch ${epoch}, and the signature verifies.`;
const keyOf = (section: SectionPage) => section.box('Public key').inputValue();

test('a split key signs across a refresh, a stopped party, a reload and a restart', async ({
  browser,
  demo,
  page,
  request,
}) => {
  const elsewhere = await browser.newContext({ baseURL: demo.url });
  const [section, other] = await Promise.all([
    SectionPage.open(page, 'threshold'),
    SectionPage.open(await elsewhere.newPage(), 'threshold'),
  ]);
  const key = await keyOf(section);
  expect(key).toMatch(/^0[23][\da-f]{64}$/);
  expect(await keyOf(other)).not.toBe(key);
  await expect(page.getByText(/ECDSA itself is not post-quantum.*Any two parties/)).toBeVisible();

  const sent = page.waitForRequest('**/threshold/verify');
  await section.box('Message').fill('<b>crème</b>');
  expect(await section.press('Sign')).toBe(signedIn(1));
  const [refreshed, signed] = await Promise.all([section.press('Refresh the shares'), other.press('Sign')]);
  expect(refreshed).toBe('Every share is new in epoch 2, and the public key is the same.');
  expect(signed).toBe(signedIn(1));
  await elsewhere.close();

  const data = { ...(await sent).postDataJSON(), message: 'another' };
  expect(await (await request.post('/api/threshold/verify', { data })).json()).toEqual({ isValid: false });

  await section.press('Stop party 2');
  expect(await section.press('Sign')).toMatch(/^peer-unavailable: .*party 2/i);
  await section.press('Start the servers');
  expect(await section.press('Sign')).toBe(signedIn(2));

  await demo.restart();
  await page.reload();
  await expect(section.status).toContainText('Sign, refresh');
  expect(await section.press('Sign')).toBe(signedIn(2));
  await expect(section.rows('Signatures')).toHaveText(
    [2, 2, 1].map((epoch) => new RegExp(`Key ${key.slice(0, 16)} .*Epoch ${epoch}Verifies$`)),
  );
  await expect(section.rows('Signatures').last()).toContainText('<b>crème</b>');

  const folder = join(demo.shares, 'party-1');
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  expect(await section.press('Sign')).toContain('only a new account helps');
  expect(await section.press('New account')).toContain('a new key');
  expect(await keyOf(section)).not.toBe(key);
});

test('without a Node for the servers, only this section is missing', async ({ demoFiles, page }) => {
  const sections = {
    ...SECTIONS,
    threshold: () => createThresholdApi({ node: test.info().outputPath('absent') }),
  };
  const server = await listen(await createApp({ page: demoFiles, sections }), 0);
  await page.goto(`${server.url}/#threshold`);
  await expect(page.getByRole('alert')).toContainText('Install Node 24');
  await page.getByRole('link', { name: 'Proofs' }).click();
  await expect(page.getByRole('status')).toContainText('Prove this random secret');
  await server.close();
});
