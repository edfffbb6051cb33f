// Only a traceable credential needs its holder's agreement, and only it is tied to one context.
import { expect } from '@playwright/test';
import { IssuerKey } from 'pqveil/blind';
import { counts, openTab, pin, test } from './support/library.js';

test('an undelivered holder-key credential can be put back, and shown under another context', async ({
  tab,
  server,
}) => {
  const { issuers, first, second } = await tab.evaluate(async () => {
    await wallet.request({ issuer: 'club', count: 1, send: window.kit.send });
    const first = await wallet.show({ issuer: 'club', context: 'a' });
    await wallet.putBack({ id: first.id });
    return {
      issuers: await wallet.issuers(),
      first,
      second: await wallet.show({ issuer: 'club', context: 'b' }),
    };
  });
  expect(issuers[0]?.keys).toMatchObject([{ format: 2, tracing: false }]);
  expect(server.key.publicKey.verify({ token: second.token, message: first.message, context: 'b' })).toBe(
    true,
  );
});

test.describe('under a tracing key', () => {
  test.use({ tracing: true });

  test('request() stores and sends nothing without agreement, and topUp() needs none', async ({
    tab,
    server,
  }) => {
    const seen = await tab.evaluate(async () => ({
      keys: (await wallet.issuers())[0]?.keys,
      code: await window.kit.codeOf(wallet.request({ issuer: 'club', count: 1, send: window.kit.send })),
    }));
    expect(seen).toMatchObject({ keys: [{ format: 2, tracing: true }], code: 'tracing-key' });
    expect([server.requestIds, await counts(tab)]).toEqual([[], [0, 0, 0]]);
    const status = await tab.evaluate(async () => {
      await wallet.topUp({ ...window.kit.site, count: 1 });
      return (await wallet.fetch('/article')).status;
    });
    expect(status).toBe(200);
  });

  test('a taken credential keeps its context, across a reload and a change of pins', async ({ tab }) => {
    const { id, token } = await tab.evaluate(async () => {
      await wallet.request({ issuer: 'club', count: 1, send: window.kit.send, tracing: true });
      return wallet.show({ issuer: 'club', context: 'a' });
    });
    await pin(await openTab(tab), await IssuerKey.generate());
    await expect.poll(() => tab.evaluate(() => wallet.undelivered())).toHaveLength(1);
    expect(await tab.evaluate((id) => window.kit.codeOf(wallet.putBack({ id })), id)).toBe('already-shown');
    expect((await tab.evaluate((id) => wallet.recover({ id }), id)).token).toEqual(token);
  });
});
