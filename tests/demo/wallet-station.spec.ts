// The station: vouchers at the till, tickets at the gates, and tracing.
import { expect } from '@playwright/test';
import { expectAccessible } from './support/accessible.ts';
import { test } from './support/demo.ts';

test('a voucher and a ticket outlast a proxy, a reload and a restart, and a retry gets the first answer', async ({
  demo,
  page,
  wallet,
}) => {
  await wallet.visit('station');
  expect(await wallet.run('Pay at the till')).toContain('You have no voucher');
  expect(await wallet.run('Get a voucher', (button) => button.dblclick())).toContain('gave you a voucher');
  await wallet.agree('Ada');
  demo.fail('issuer/tickets', 'lose-reply');
  expect(await wallet.run('Get a ticket')).toContain('did not answer');
  await wallet.agree('Another name');
  expect(await wallet.run('Get a ticket')).toContain('in the name of “Ada”');

  demo.fail('till/enter', 429);
  expect(await wallet.run('Pay at the till')).toContain('busy');
  demo.fail('north/enter', 'lose-reply');
  expect(await wallet.run('Enter by the north gate')).toContain('did not answer');
  expect(await wallet.run('Enter by the south gate')).toContain('no ticket to use here');
  await demo.restart();
  await page.reload();
  await expect(wallet.warnings).toHaveText([/^The till/, /^The north gate/]);
  await wallet.expectToHold('1 voucher', { doubt: true });

  expect(await wallet.run('Send the voucher again')).toMatch(/^The till took voucher/);
  demo.fail('gates/traces', 502);
  expect(await wallet.run('Send the ticket again')).toMatch(/^The north gate had already taken ticket/);
  await wallet.button('Compare the records again').click();
  await expect(wallet.rows('Catch a double spender')).toHaveText([/north gate admits/, /cannot tell who/]);
  await expect(wallet.warnings).toHaveCount(0);
  for (const things of ['0 vouchers', '0 tickets']) await wallet.expectToHold(things);
});

test('a cheat who agreed to tracing is named, also after a restart, and to no other visitor', async ({
  demo,
  page,
  request,
  wallet,
}) => {
  const markup = '<img src=x><b>bold</b>';
  await wallet.visit('station');
  for (const button of ['Get a ticket', 'Cheat at both gates'])
    expect(await wallet.run(button)).toContain('Agree to tracing first');
  expect(demo.requests.filter((each) => each.includes('issuer/tickets'))).toEqual([]);
  await wallet.agree(markup);
  await wallet.run('Cheat at both gates');
  await demo.restart();
  await page.reload();
  await expect(page.getByLabel('Your name')).toHaveValue(markup);
  await expect(wallet.rows('Catch a double spender')).toContainText([
    'north gate',
    'south gate',
    'twice',
    markup,
  ]);
  await expectAccessible(page);

  const [{ requestIds }] = await (await page.request.get('/api/wallet/issuer/seen')).json();
  await expect(wallet.region('Catch a double spender')).toContainText(`request ${requestIds[0].slice(0, 8)}`);
  const asStranger = async (path: string) => (await request.get(`/api/wallet/issuer/${path}`)).json();
  expect([await asStranger('seen'), await asStranger(`buyers/${requestIds[0]}`)]).toEqual([[], {}]);
});
