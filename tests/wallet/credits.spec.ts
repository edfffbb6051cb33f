// Balances in a wallet, against the real shop. Whatever is lost on the way, no credit is.
import { expect, type Page } from '@playwright/test';
import { createCredentialClient } from 'pqveil/credential/http';
import type { CardServers } from './support/card-servers.js';
import { backUp, restore, test } from './support/cards.js';
import { openTab } from './support/library.js';

const pay = (page: Page, price: number) => page.evaluate((price) => window.kit.pay(price), price);
const amounts = (page: Page) => page.evaluate(() => window.kit.amounts());

/** What the shop has been paid. */
const takings = ({ admitted }: CardServers): number =>
  admitted.reduce((sum, { amount, isReplay }) => sum + (isReplay ? 0 : amount), 0);

test('a price is paid only with consent, from enough credits, and to the seller', async ({
  tab,
  servers,
}) => {
  const seen = await tab.evaluate(async () => {
    const { buy, pay, amounts, questions } = window.kit;
    const bought = [(await buy()).amount];
    const endings = [await pay(30, false), await pay(30), await pay(71)];
    bought.push((await buy()).amount);
    return { bought, endings, questions, amounts: await amounts(), history: await wallet.credits.history() };
  });
  expect(seen).toMatchObject({
    bought: [100, 70],
    endings: ['declined', 200, 'no-credential'],
    questions: [{ price: 30 }, { price: 30 }, { price: 71, obstacle: 'no-credential' }],
    amounts: [[70, 0]],
    history: [
      { type: 'shown', amount: 30, outcome: 'accepted' },
      { type: 'issued', amount: 100 },
    ],
  });

  const integrity = `sha256-${'A'.repeat(43)}=`;
  const tampered = await tab.evaluate(
    (integrity) =>
      wallet.credits
        .fetch('http://shop.localhost/article', { consent: () => true, integrity })
        .catch((error) => error.name),
    integrity,
  );
  expect([tampered, await amounts(tab)]).toEqual(['TypeError', [[65, 0]]]);

  const { keyId } = servers.keys.balance.publicKey;
  servers.edit = (challenge) =>
    Object.assign(challenge, {
      kind: 'spend',
      issuer: 'shop.localhost',
      keyIds: [keyId],
      policy: {},
      price: 1,
    });
  expect(
    await tab.evaluate(() =>
      window.kit.codeOf(wallet.credits.fetch('http://bar.localhost/door', { consent: () => true })),
    ),
  ).toBe('forbidden');
  expect(servers.proofsAt('bar.localhost')).toBe(0);

  // The shop refuses a price that is no longer its own, and the new one needs consent of its own.
  servers.edit = (challenge) => {
    challenge.price = 1;
    servers.edit = undefined;
  };
  expect(await pay(tab, 65)).toBe(200);
  expect(await tab.evaluate(() => window.kit.questions.slice(3))).toMatchObject([
    { price: 1 },
    { price: 65, isRetry: true },
  ]);
  expect([takings(servers), await amounts(tab)]).toEqual([100, []]);
});

test('two tabs collect an order once, and never spend one balance twice', async ({
  tab,
  servers,
  context,
}) => {
  const tabs = [tab, await openTab(await context.newPage())];
  await Promise.all(tabs.map((each) => each.evaluate(() => window.kit.buy())));
  const paid = tabs.map((each) =>
    each.evaluate(() => Promise.all([30, 30].map((price) => window.kit.pay(price)))),
  );
  expect((await Promise.all(paid)).flat().sort()).toEqual([200, 200, 200, 'no-credential']);
  expect([takings(servers), await amounts(tab)]).toEqual([90, [[10, 0]]]);
  // The purchase, and three spends.
  expect(servers.proofsAt('shop.localhost')).toBe(4);
});

test('lost replies, reloads and restarts lose no credit, and no retry pays twice', async ({
  tab,
  servers,
}) => {
  const reload = () => servers.restart().then(() => openTab(tab));
  servers.lose = 'reply';
  expect(await tab.evaluate(() => window.kit.codeOf(window.kit.buy()))).toBe('http-error');
  await reload();
  expect(await tab.evaluate(() => wallet.credits.orders())).toEqual([
    { issuer: 'shop.localhost', order: 'first' },
  ]);
  expect(await tab.evaluate(() => window.kit.buy().then(wallet.credits.orders))).toEqual([]);

  for (const [lose, before] of [
    ['request', 100],
    ['reply', 90],
  ] as const) {
    servers.lose = lose;
    expect([await pay(tab, 10), await amounts(tab)]).toEqual([502, [[before, 10]]]);
    await reload();
    expect([await pay(tab, 10), await amounts(tab)]).toEqual([200, [[before - 10, 0]]]);
  }

  // Another request comes first, and empties the balance. What was paid for can still be had.
  servers.lose = 'reply';
  expect([await pay(tab, 30), await pay(tab, 50), await pay(tab, 30)]).toEqual([502, 200, 200]);
  expect([takings(servers), await amounts(tab)]).toEqual([100, []]);
});

test('an order is listed from before the seller is reached, until somebody collects it', async ({
  tab,
  servers,
}) => {
  const buy = (order: string) => tab.evaluate((order) => window.kit.codeOf(window.kit.buy(order)), order);
  const orders = () => tab.evaluate(async () => (await wallet.credits.orders()).map(({ order }) => order));
  servers.isDown = true;
  expect([await buy('first'), await orders()]).toEqual(['http-error', ['first']]);
  servers.isDown = false;
  servers.lose = 'request';
  expect(await buy('first')).toBe('http-error');

  const seller = { url: 'http://shop.localhost', trustDirectory: true } as const;
  await createCredentialClient({ fetch: servers.fetch }).buy(seller, { order: 'first' });
  expect([await buy('first'), await orders()]).toEqual(['already-used', []]);
});

test('a refused payment shows the seller no second balance, and a form is paid for once', async ({
  tab,
  servers,
}) => {
  await tab.evaluate(() => window.kit.buy().then(() => window.kit.buy('second')));
  servers.edit = (challenge) => {
    challenge.time -= 301;
    servers.edit = undefined;
  };
  expect([await pay(tab, 10), (await amounts(tab)).sort()]).toEqual([
    200,
    [
      [100, 0],
      [90, 0],
    ],
  ]);

  const submit = () =>
    tab.evaluate(async () => {
      const body = new FormData();
      body.set('title', 'Hello');
      const init = { method: 'POST', body, consent: () => true };
      return (await wallet.credits.fetch('http://shop.localhost/article', init)).status;
    });
  servers.lose = 'reply';
  expect([await submit(), await submit(), takings(servers)]).toEqual([502, 200, 15]);

  // A spend that never arrived is sent again after the balance has moved on, which needs no catching up.
  await pay(tab, 100);
  servers.lose = 'request';
  expect([await pay(tab, 1), await pay(tab, 2), await pay(tab, 1)]).toEqual([502, 200, 200]);
  expect(JSON.stringify(await tab.evaluate(() => window.kit.questions))).not.toContain('out of date');
});

test('a crash before or after any write loses no credit', async ({ tab, servers }) => {
  async function crash(step: number, call: 'buy' | 'pay'): Promise<void> {
    const work = ({ step, call }: { step: number; call: string }) =>
      window.kit.interrupt(step, () =>
        call === 'buy' ? window.kit.buy(`order ${step}`) : window.kit.pay(1),
      );
    expect(await tab.evaluate(work, { step, call })).toBe(true);
    await openTab(tab);
  }
  for (const step of [0, 1, 2, 3]) {
    // A purchase's first write only notes its order.
    await crash(step + 2, 'buy');
    await tab.evaluate((step) => window.kit.buy(`order ${step}`), step + 2);
    await crash(step, 'pay');
    // Nothing leaves before the first write is done.
    if (step < 2) expect(takings(servers)).toBe(step);
    expect(await pay(tab, 1)).toBe(200);
  }
  // Only the last crash came once its payment was complete, so only that retry paid again.
  expect(takings(servers)).toBe(5);
  expect((await amounts(tab)).sort()).toEqual([
    [100, 0],
    [100, 0],
    [100, 0],
    [95, 0],
  ]);
});

test('an old backup brings no credits back, and catches up on another device', async ({ tab, servers }) => {
  await tab.evaluate(() => window.kit.buy());
  servers.lose = 'reply';
  await tab.evaluate(() => window.kit.codeOf(window.kit.buy('second')));
  const old = await backUp(tab);
  for (const price of [10, 20, 30]) await pay(tab, price);
  await tab.evaluate(() => window.kit.buy('second'));
  await pay(tab, 100);
  expect(await restore(tab, old)).toMatchObject({ balances: 0 });
  expect([await amounts(tab), await tab.evaluate(() => wallet.credits.orders())]).toEqual([[[40, 0]], []]);

  await openTab(tab, 'second device');
  expect(await restore(tab, old)).toMatchObject({ balances: 1 });
  const before = servers.proofsAt('shop.localhost');
  const declined = await tab.evaluate(() =>
    window.kit.codeOf(
      wallet.credits.fetch('http://shop.localhost/article', {
        consent: ({ learns }) => learns.every(({ kind }) => kind !== 'link'),
      }),
    ),
  );
  expect([declined, await amounts(tab), servers.proofsAt('shop.localhost')]).toEqual([
    'declined',
    [[100, 0]],
    before + 1,
  ]);
  expect([await pay(tab, 5), await amounts(tab)]).toEqual([200, [[35, 0]]]);
  const questions = await tab.evaluate(() => window.kit.questions);
  expect(questions.map(({ texts }) => texts.some((text) => text.includes('one person')))).toEqual([
    false,
    true,
  ]);
  expect(takings(servers)).toBe(165);

  // The backup's draft gives this device a copy of the second balance, which the first knows to be empty.
  await tab.evaluate(() => window.kit.buy('second'));
  const later = await backUp(tab);
  await openTab(tab);
  await restore(tab, later);
  expect(await amounts(tab)).toEqual([[35, 0]]);
});
