// Backups and restores, on the wallet's home screen.
import { expect } from '@playwright/test';
import { nextDownload } from '../support/browser/downloads.ts';
import { test } from './support/demo.ts';
import { changeKeys, WalletPage } from './support/wallet-page.ts';

const POSTED = 'Your note is on the board.';

async function backUp(wallet: WalletPage): Promise<[file: string, outcome: string]> {
  await wallet.visit('wallet');
  for (const label of ['New passphrase', 'passphrase again'])
    await wallet.page.getByLabel(label).fill('a passphrase');
  const download = nextDownload(wallet.page);
  const outcome = await wallet.run('Back up', () => wallet.page.keyboard.press('Enter'));
  return [await download, outcome];
}

async function restore(wallet: WalletPage, file: string, passphrase = 'a passphrase'): Promise<string> {
  await wallet.page.getByLabel('Backup file').setInputFiles(file);
  await wallet.page.getByLabel('The backup’s passphrase').fill(passphrase);
  return wallet.run('Restore');
}

/** Has a wallet draw its lowest id each time, so that a restored copy meets what was spent before what was not. */
const fixDraws = ({ page }: WalletPage) =>
  page.evaluate(() => {
    const random = crypto.getRandomValues.bind(crypto);
    const getRandomValues = (array: Uint8Array<ArrayBuffer>) => (array.length === 8 ? array : random(array));
    Object.assign(crypto, { getRandomValues });
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (record, key) {
      if (this.name === 'proofs') throw new Error('A prepared credential would go first.');
      return put.call(this, record, key);
    };
  });

test('a restore says what can be spent and what it removed, and the sites get past what was spent since', async ({
  browser,
  demo,
  page,
  wallet,
}) => {
  await fixDraws(wallet);
  await wallet.run('Top up');
  await page.getByLabel('New passphrase').fill('a passphrase');
  await page.getByLabel('passphrase again').fill('a passphrsae');
  expect(await wallet.run('Back up')).toContain('passphrases differ');
  await wallet.visit('station');
  await wallet.agree('A name');
  for (const button of ['Get a voucher', 'Get a voucher', 'Get a ticket']) await wallet.run(button);
  const [old, outcome] = await backUp(wallet);
  expect(outcome).toContain('leaves out 1 unused ticket');
  await wallet.visit('station');
  await wallet.run('Pay at the till');
  await wallet.visit('board');
  for (const text of ['One', 'Two']) await wallet.post(text);
  await demo.restart();

  const other = await WalletPage.open(await browser.newPage(), demo.url);
  await fixDraws(other);
  expect(await restore(other, import.meta.filename)).toContain('is not a wallet’s backup');
  expect(await restore(other, old, 'another')).toContain('does not open this backup');
  expect(await restore(other, old)).toMatch(
    /5 tokens and 2 vouchers that you can spend.*1 unused ticket.*may have spent/,
  );
  await other.visit('board');
  // Tokens are drawn at random, so the spent ones may turn up at any post.
  let dropped = 0;
  for (const [text, outcome] of Object.entries({ 3: POSTED, 4: POSTED, 5: POSTED, 6: 'no fresh token' })) {
    expect(await other.post(text)).toContain(outcome);
    const [notice] = await other.page.getByRole('alert').allTextContents();
    dropped += Number(notice?.match(/dropped (\d) token/)?.[1] ?? 0);
  }
  expect(dropped).toBe(2);
  await other.visit('station');
  const payments = [await other.run('Pay at the till'), await other.run('Pay at the till')];
  expect(payments).toEqual([expect.stringContaining('The till took'), expect.stringContaining('no voucher')]);
  expect(`${payments}`).toContain('dropped 1 voucher');

  const [later] = await backUp(other);
  await wallet.visit('wallet');
  expect(await restore(wallet, later)).toMatch(/added nothing.*removed 3 tokens and 1 voucher/);
  await wallet.expectToHold('0 tokens');

  await other.page.close();
  await changeKeys(demo);
  const third = await WalletPage.open(await browser.newPage(), demo.url);
  expect(await restore(third, old)).toMatch(
    /nothing that you can spend. You cannot spend 5 tokens and 2 vouchers/,
  );
  await third.page.close();
});
