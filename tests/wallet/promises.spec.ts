// Two tabs never spend one credential, and a reload at any step loses nothing.
import { expect } from '@playwright/test';
import { counts, openTab, test } from './support/library.js';

for (const locks of ['with', 'without']) {
  const tag = locks === 'with' ? '@firefox' : [];
  test(`two tabs never spend one credential, ${locks} the lock`, { tag }, async ({
    tab,
    context,
    server,
  }) => {
    const tabs = [tab, await openTab(await context.newPage())];
    await tab.evaluate(async () => {
      await wallet.topUp({ ...window.kit.site, count: 4 });
      await wallet.request({ issuer: 'club', count: 4, send: window.kit.send });
    });
    const spend = async (locks: string) => {
      if (locks === 'without') {
        const request = navigator.locks.request.bind(navigator.locks);
        navigator.locks.request = ((name: string, ...rest: [never]) =>
          request(name.endsWith('/take') ? crypto.randomUUID() : name, ...rest)) as never;
      }
      const thrice = <T>(work: () => Promise<T>) => Promise.all([work(), work(), work()]);
      const show = () => wallet.show({ issuer: 'club', context: crypto.randomUUID() });
      const ids = await thrice(() =>
        show().then(
          ({ id }) => id,
          ({ code }) => code,
        ),
      );
      return { ids, statuses: await thrice(async () => (await wallet.fetch('/article')).status) };
    };
    const results = await Promise.all(tabs.map((each) => each.evaluate(spend, locks)));
    const ids = results.flatMap(({ ids }) => ids).filter((id) => id !== 'no-credential');
    expect([ids.length, new Set(ids).size]).toEqual([4, 4]);
    expect(results.flatMap(({ statuses }) => statuses).sort()).toEqual([200, 200, 200, 200, 401, 401]);
    expect(server.nonces).toHaveLength(4);
  });
}

test('a tab hears of changes, and recovers only the tokens of a tab that has gone', async ({
  tab,
  context,
}) => {
  const other = await openTab(await context.newPage());
  await tab.evaluate(() => wallet.addEventListener('change', () => (document.title = 'changed')));
  const { id, token } = await other.evaluate(async () => {
    await wallet.request({ issuer: 'club', count: 1, send: window.kit.send });
    return wallet.show({ issuer: 'club', context: 'a' });
  });
  await expect.poll(() => tab.title()).toBe('changed');
  expect(await tab.evaluate((id) => window.kit.codeOf(wallet.recover({ id })), id)).toBe('not-found');
  await openTab(other);
  await expect.poll(() => tab.evaluate(() => wallet.undelivered())).toMatchObject([{ id }]);
  expect((await tab.evaluate((id) => wallet.recover({ id }), id)).token).toEqual(token);
  expect(await other.evaluate(() => wallet.undelivered())).toEqual([]);

  await other.evaluate(() => window.kit.Wallet.delete({ name: 'main' }));
  expect(await tab.evaluate(() => window.kit.codeOf(wallet.balance()))).toBe('disposed');
});

test('a reload at any step of a top-up resumes the same requests', async ({ tab, server }) => {
  for (const [step, pending, ready] of [
    [0, 0, 0],
    [1, 2, 0],
    [2, 2, 0],
    [3, 0, 2],
  ] as const) {
    const interrupted = await tab.evaluate(
      (step) => window.kit.interrupt(step, () => wallet.topUp({ ...window.kit.site, count: 2 })),
      step,
    );
    expect(interrupted).toBe(true);
    if (step < 2) expect(server.requestIds).toHaveLength(2 * step);
    await openTab(tab);
    expect(await counts(tab)).toEqual([pending, 2 * step + ready, 0]);
    if (!ready) await tab.evaluate(() => wallet.topUp({ ...window.kit.site, count: 2 }));
  }
  // Only the batch whose answer was lost went twice.
  expect([server.requestIds.length, new Set(server.requestIds).size]).toEqual([10, 8]);
  expect(await counts(tab)).toEqual([0, 8, 0]);
});

test('a reload at any step of a showing keeps its context', async ({ tab, server }) => {
  await tab.evaluate(() => wallet.request({ issuer: 'club', count: 3, send: window.kit.send }));
  for (const [step, ready, taken] of [
    [0, 3, 0],
    [1, 2, 1],
    [2, 1, 1],
    [3, 0, 0],
  ] as const) {
    const interrupted = await tab.evaluate(
      (step) =>
        window.kit.interrupt(step, async () => {
          const { id } = await wallet.show({ issuer: 'club', context: `step ${step}` });
          await wallet.confirm({ id });
        }),
      step,
    );
    expect(interrupted).toBe(true);
    await openTab(tab);
    expect(await counts(tab)).toEqual([0, ready, taken]);
    if (!taken) continue;
    const { token, message } = await tab.evaluate(async () => {
      const [{ id = '' } = {}] = await wallet.undelivered();
      return wallet.recover({ id }).finally(() => wallet.confirm({ id }));
    });
    expect(server.key.publicKey.verify({ token, message, context: `step ${step}` })).toBe(true);
  }
});

test('a Privacy Pass token that never left is spent after a reload', async ({ tab, server }) => {
  await tab.evaluate(async () => {
    await wallet.topUp({ ...window.kit.site, count: 1 });
    await window.kit.interrupt(1, () => wallet.fetch('/article'));
  });
  await openTab(tab);
  expect(await counts(tab)).toEqual([0, 0, 1]);
  const status = await tab.evaluate(async () => {
    for (const { id } of await wallet.undelivered()) await wallet.putBack({ id });
    const client = window.kit.modules['pqveil/privacy-pass'].createClient({ tokens: wallet });
    return (await client('/article')).status;
  });
  expect([status, server.nonces.length]).toEqual([200, 1]);
});

test('the first response that is stored wins', async ({ tab, context, server }) => {
  const other = await openTab(await context.newPage());
  // The second tab gets past the lock, and finishes the first tab's request while that one waits.
  await tab.exposeFunction('overtake', () =>
    other.evaluate(async () => {
      await navigator.locks.request('pqveil-wallet/main/issue/club', { steal: true }, () => {});
      await wallet.request({ issuer: 'club', count: 1, send: window.kit.send });
      return window.kit.dump('pqveil-wallet/main');
    }),
  );
  const { before, after } = await tab.evaluate(async () => {
    let before = '';
    const send: typeof window.kit.send = async (batch) => {
      before = await Reflect.get(window, 'overtake')();
      return window.kit.send(batch);
    };
    await new Promise((resolve) => {
      const onProgress = () => before && resolve(undefined);
      wallet.request({ issuer: 'club', count: 1, send, onProgress }).catch(() => {});
    });
    return { before, after: await window.kit.dump('pqveil-wallet/main') };
  });
  expect([server.requestIds.length, new Set(server.requestIds).size]).toEqual([2, 1]);
  const withoutProofs = (dump: string) =>
    JSON.parse(dump).stores.filter(({ name }: { name: string }) => name !== 'proofs');
  expect(withoutProofs(after)).toEqual(withoutProofs(before));
});
