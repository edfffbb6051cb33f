// The notice board, which takes a token for each note.
import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';
import { changeKeys } from './support/wallet-page.ts';

const POSTED = 'Your note is on the board.';
const isPaid = (request: Request) => request.headers.has('authorization');

test('tokens, notes and what was spent outlive a restart, and each note is posted once', async ({
  demo,
  page,
  wallet,
}) => {
  const markup = '<img src=x><b>bold</b>';
  await wallet.visit('board');
  expect(await wallet.post('Unpaid')).toContain('You have no fresh token');
  await expect(wallet.warnings).toHaveCount(0);
  await wallet.visit('wallet');
  await wallet.run('Top up');
  await wallet.visit('board');
  expect(await wallet.post('W'.repeat(141))).toContain('too long');
  await wallet.note.fill(markup);
  expect(await wallet.run('Post for one token', (button) => button.dblclick())).toBe(POSTED);
  const [paid] = demo.requests.filter((request) => request.includes('PrivateToken'));
  expect(`${paid}`).not.toContain('cookie');

  await demo.restart();
  await wallet.note.fill('W'.repeat(140));
  demo.fail('GET /api/wallet/board/notes', 503);
  expect(await wallet.run('Post for one token', () => wallet.note.press('Enter'))).toBe(POSTED);
  await expect(wallet.region('Notes')).toContainText('could not be loaded');
  await wallet.button('Refresh').click();
  await expect(wallet.rows('Notes')).toContainText(['W'.repeat(140), markup]);
  await wallet.expectToHold('3 tokens');
  expect(await wallet.run('Spend one token twice')).toContain('refused its copy');
  await expectAccessible(page);
});

test('a failed note keeps its words and its token, and a lost reply gets the first answer', async ({
  demo,
  page,
  wallet,
}) => {
  await wallet.run('Top up');
  await wallet.visit('board');
  for (const fault of [429, 502, 503] as const) {
    demo.fail(isPaid, fault);
    expect(await wallet.post('What I typed')).toContain('busy or out of order');
    await wallet.expectToHold('5 tokens', { doubt: true });
  }
  await wallet.visit('wallet');
  await expect(wallet.rows('Needs attention')).toHaveText([/not confirmed: 1 note/]);
  await wallet.visit('board');
  const { reached } = demo.fail(isPaid, 'hang');
  await wallet.button('Send it again').click();
  await reached;
  await wallet.note.fill('Something else');
  await page.reload();
  await expect(wallet.warnings).toContainText('What I typed');
  await wallet.run('Send it again');
  await expect(wallet.rows('Notes')).toHaveText([/^What I typed/]);
  await expect(wallet.note).toHaveValue('Something else');
  await wallet.expectToHold('4 tokens');

  demo.fail(isPaid, 'lose-reply', { meanwhile: demo.restart });
  demo.fail('notes/answer', 'lose-reply');
  expect(await wallet.run('Post for one token')).toContain('did not answer');
  expect(await wallet.run('Send it again')).toBe(POSTED);
  await expect(wallet.warnings).toHaveCount(0);
  await expect(wallet.rows('Notes')).toHaveText([/^Something else/, /^What I typed/]);
  await wallet.expectToHold('3 tokens');
  await wallet.visit('wallet');
  await expect(wallet.rows('History')).toHaveText([/^Spent a token.*−1$/, /^Spent a token.*−1$/, /\+5$/]);
  await expect(wallet.region('Needs attention')).toBeHidden();
});

test('a key change uses up no token, voucher or ticket', async ({ demo, wallet }) => {
  await wallet.run('Top up');
  await wallet.visit('station');
  await wallet.agree('A name');
  for (const button of ['Get a voucher', 'Get a ticket']) await wallet.run(button);
  const changeBack = await changeKeys(demo);
  for (const button of ['Pay at the till', 'Enter by the north gate', 'Get a voucher'])
    expect(await wallet.run(button)).toContain('changed its key');
  await wallet.visit('board');
  for (const text of ['One', 'Two']) expect(await wallet.post(text)).toContain('changed its key');

  await changeBack();
  await wallet.visit('wallet');
  for (const things of ['5 tokens', '1 voucher', '1 ticket']) await wallet.expectToHold(things);
  await wallet.visit('board');
  for (const text of '1234') expect(await wallet.post(text)).toBe(POSTED);
  await wallet.note.fill('Paid with the token that was refused');
  await wallet.start('Post for one token');
  await wallet.answer('Use it');
  expect(await wallet.outcome('board')).toBe(POSTED);
  await wallet.expectToHold('0 tokens');
});
