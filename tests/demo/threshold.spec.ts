import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createThresholdApi } from '../../web-demo/server/threshold/api.ts';
import { expectAccessible } from './support/accessible.ts';
import { startDemo, test } from './support/demo.ts';
import { SectionPage } from './support/section-page.ts';

const signedIn = (epoch: number) => `The three parties signed in epoch ${epoch}, and the signature verifies.`;
const keyOf = (section: SectionPage) => section.box('Public key').inputValue();
const BACK = 'Your key is back. Every share is new, so the lost one is worthless.';
const REFUSED = /^The servers did not accept this code\./;

/** Runs in the page. It records the credentials that are sent, and can swap them or lose a rebuild's replies. */
function tapSockets(): void {
  const tap = { credentials: [] as string[], swaps: [] as string[], losesRebuild: false };
  Object.assign(globalThis, { tap });
  const urls: string[] = [];
  // Not a field of the class, which Playwright may transpile into a call that the page lacks.
  const losingResult = new WeakSet<WebSocket>();
  globalThis.WebSocket = class extends WebSocket {
    constructor(url: string | URL) {
      super(url);
      if (!urls.includes(this.url)) urls.push(this.url);
      this.addEventListener('message', (event) => {
        if (!losingResult.has(this) || !String(event.data).includes('"result"')) return;
        event.stopImmediatePropagation();
        this.close();
      });
    }

    override send(data: Parameters<WebSocket['send']>[0]): void {
      const call = typeof data === 'string' && JSON.parse(data);
      if (call.credential) {
        const at = urls.indexOf(this.url);
        if (call.change) tap.credentials[at] = call.credential;
        if (tap.losesRebuild && call.change) losingResult.add(this);
        call.credential = tap.swaps[at] ?? call.credential;
      }
      super.send(call ? JSON.stringify(call) : data);
    }
  };
}

test('a split key outlives a refresh, a stopped party, a restart and the loss of the browser’s share', async ({
  browser,
  demo,
  page,
  request,
}) => {
  const section = await SectionPage.open(page, 'threshold');
  await expect(page.getByText(/ECDSA itself is not post-quantum.*Any two parties/)).toBeVisible();
  expect(await section.press('Sign')).toMatch(/^This browser has no share\./);
  expect(await section.press('New account')).toContain('a new key');
  const [key, code] = [await keyOf(section), await section.box('New recovery code').inputValue()];
  expect(key).toMatch(/^0[23][\da-f]{64}$/);
  const fileAt = (party: number, kind: string) =>
    join(demo.shares, `party-${party}`, `${code.slice(0, 9).replace('-', '')}.${kind}`);

  await test.step('Enter signs, and a double click refreshes once', async () => {
    const sent = page.waitForRequest('**/threshold/verify');
    expect(await section.enter('Message', '<b>crème</b>')).toBe(signedIn(1));
    const data = { ...(await sent).postDataJSON(), message: 'another' };
    expect(await (await request.post('/api/threshold/verify', { data })).json()).toEqual({ isValid: false });

    expect(await section.press('Refresh the shares')).toMatch(/epoch 2, and the public key is the same\.$/);
    for (const name of ['Refresh the shares', 'Sign'])
      await section.button(name).dispatchEvent('click', { detail: 2 });
    await expect(section.status).toContainText('Every share is new in epoch 2');
  });

  await test.step('a new account that is declined or fails keeps the old one', async () => {
    expect(await section.press('New account', 'Keep it')).toBe('Nothing has changed.');
    await section.press('Stop party 2');
    expect(await section.press('New account', 'Replace my account')).toMatch(/^Party 2 did not answer\./);
    await section.press('Start the servers');
    await expect(section.region('Your account')).not.toContainText('did not answer');
  });

  await test.step('a signature is kept if its check fails, and is checked later', async () => {
    demo.fail('threshold/verify', 503);
    expect(await section.press('Sign')).toMatch(/^The three parties signed.*has not checked/);
    await expect(section.rows('Signatures').first()).toContainText('Not checked yet');
  });

  await test.step('a reload and a restart lose nothing', async () => {
    await demo.restart();
    await page.reload();
    await expect(section.box('New recovery code')).toHaveValue(code);
    await section.button('I have saved the code').click();
    await expect(section.box('New recovery code')).toBeHidden();
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain(code.replaceAll('-', ''));
    expect(await section.press('Sign')).toBe(signedIn(2));
    await expect(section.rows('Signatures')).toHaveText(
      [2, 2, 1].map(
        (epoch) => new RegExp(`^<b>crème</b>Key ${key.slice(0, 8)} .*epoch ${epoch} .*VerifiesCopy$`),
      ),
    );
  });

  const elsewhere = await (await browser.newContext({ baseURL: demo.url })).newPage();
  await elsewhere.addInitScript(tapSockets);
  const other = await SectionPage.open(elsewhere, 'threshold');

  await test.step('each server limits wrong codes, while signing goes on', async () => {
    expect(await other.enter('Recovery code', 'soon')).toContain('ten groups of four');
    const wrong = code.slice(0, -1) + (code.endsWith('0') ? '1' : '0');
    const accountAt = (party: number) => JSON.parse(readFileSync(fileAt(party, 'account'), 'utf8'));
    const counted = () => Math.max(accountAt(1).wrongAt.length, accountAt(2).wrongAt.length);
    // The page hangs up at the first refusal, so the slower server may not see every guess.
    for (let count = 0; count < 9 && counted() < 5; count++)
      expect(await other.enter('Recovery code', wrong)).toMatch(REFUSED);
    expect(await other.enter('Recovery code', code)).toMatch(REFUSED);
    expect(await section.press('Sign')).toBe(signedIn(2));
    for (const party of [1, 2]) {
      const account = accountAt(party);
      account.wrongAt = account.wrongAt.map((time: number) => time - 10 * 60_000);
      writeFileSync(fileAt(party, 'account'), JSON.stringify(account));
    }
  });

  await test.step('the code gets the key into an empty browser, also after a lost reply', async () => {
    await elsewhere.evaluate('tap.losesRebuild = true');
    expect(await other.enter('Recovery code', code.toUpperCase())).toMatch(/did not answer\./);
    await elsewhere.evaluate('tap.losesRebuild = false');
    expect(await other.press('Get my key back')).toBe(BACK);
    expect(await keyOf(other)).toBe(key);
    expect(await other.press('Sign')).toBe(signedIn(4));
    expect(await section.press('Sign')).toMatch(/^The servers no longer accept this browser’s share/);

    // Even with the new sessions, the old share signs nothing.
    const stored = "localStorage['pqveil-demo/threshold/account']";
    const sessions = await elsewhere.evaluate(`JSON.stringify(JSON.parse(${stored}).sessions)`);
    await page.evaluate(`${stored} = JSON.stringify({ ...JSON.parse(${stored}), sessions: ${sessions} })`);
    expect(await section.press('Sign')).toMatch(/^The shares no longer fit together\./);
  });

  await test.step('a server takes neither a session nor the other’s proof for its own proof', async () => {
    const credentials = await elsewhere.evaluate<string[]>('tap.credentials');
    const sessionsOnly = credentials.map((credential) => credential.replace(/\.\w+$/, ''));
    expect(new Set(credentials.flatMap((credential) => credential.split('.').slice(1))).size).toBe(4);
    for (const swaps of [sessionsOnly, [credentials[0], credentials[0]]]) {
      await elsewhere.evaluate(`tap.swaps = ${JSON.stringify(swaps)}`);
      expect(await other.enter('Recovery code', code)).toMatch(REFUSED);
    }
  });
  await elsewhere.context().close();

  await test.step('a cleared share comes back, with the list of signatures', async () => {
    await section.press('Clear this browser’s share', 'Clear it');
    await expect(section.rows('The parties').first()).toContainText('No share');
    expect(await section.enter('Recovery code', code)).toBe(BACK);
    expect(await keyOf(section)).toBe(key);
    await expect(section.rows('Signatures')).toHaveCount(4);
  });

  rmSync(fileAt(1, 'share'));
  expect(await section.press('Sign')).toMatch(/make a new account\.$/i);
  // Servers that have forgotten the account refuse it as they refuse an old session.
  for (const party of [1, 2]) rmSync(fileAt(party, 'account'));
  expect(await section.press('Sign')).toMatch(/folder was deleted, make a new account\.$/);
  expect(await section.press('New account', 'Replace my account')).toContain('a new key');
  expect(await keyOf(section)).not.toBe(key);
  await expectAccessible(page);
});

test('without a Node for the servers, only this section is missing', async ({ demoFiles, page }) => {
  const node = test.info().outputPath('absent');
  const server = await startDemo(
    { threshold: (options) => createThresholdApi({ ...options, node }) },
    demoFiles,
  );
  await page.goto(`${server.url}/#threshold`);
  await expect(page.getByRole('alert')).toContainText('Install Node 24');
  await page.getByRole('link', { name: 'Tools' }).click();
  await page.getByRole('link', { name: 'Proofs' }).click();
  await expect(page.getByRole('button', { name: 'Prove' })).toBeVisible();
  await server.close();
});
