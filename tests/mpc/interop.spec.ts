// One party runs in Node and the other in the browser.
import { expect } from '@playwright/test';
import { Inbox, KeyShare, MpcSession, WeakPrf } from 'pqveil/mpc';
import { test } from '../support/browser/harness.js';

for (const protocol of ['f2f3', 'garbled'] as const) {
  test(`${protocol}: the two shares combine to the function's output`, async ({ page }) => {
    await page.goto('/');
    const prf = await WeakPrf.from({ protocol });
    const keys = [await KeyShare.generate({ prf }), await KeyShare.generate({ prf })] as const;
    const input = prf.hashInput('an input');
    const [ownInput, theirInput] = prf.split(input);

    const inbox = new Inbox();
    await page.exposeFunction('toNode', (message: Uint8Array) => inbox.push(message));
    const theirInbox = await page.evaluateHandle(() => new window.harness.mpc.Inbox());
    const link = {
      send: (_: number, message: Uint8Array) =>
        theirInbox.evaluate((inbox, message) => inbox.push(message), message),
      receive: () => inbox.next(),
    };

    const [own, theirs] = await Promise.all([
      MpcSession.open({ prf, index: 0, key: keys[0], link }).then((session) =>
        session.evaluate({ inputs: [ownInput] }),
      ),
      theirInbox.evaluate(
        async (inbox, { protocol, text, input }) => {
          const { KeyShare, MpcSession, WeakPrf } = window.harness.mpc;
          const toNode = Reflect.get(window, 'toNode');
          const link = {
            send: (_: number, message: Uint8Array) => toNode(message),
            receive: () => inbox.next(),
          };
          const [prf, key] = [await WeakPrf.from({ protocol }), await KeyShare.fromText(text)];
          return (await MpcSession.open({ prf, index: 1, key, link })).evaluate({ inputs: [input] });
        },
        { protocol, text: keys[1].toText(), input: theirInput },
      ),
    ]);
    expect([prf.combine([...own, ...theirs])]).toEqual(prf.evaluate({ keys, inputs: [input] }));
  });
}
