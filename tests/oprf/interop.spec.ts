// A browser client gets from a Node server the outputs that the key's holder computes alone.
import { expect } from '@playwright/test';
import { createOprfHandler, OprfKey } from 'pqveil/oprf';
import { test } from '../support/browser/harness.js';

const context = 'a context';

for (const mode of ['aes', 'am', 'am-trusted-client'] as const) {
  test(`${mode}: one input, and a list in several batches`, async ({ page, server }) => {
    const key = await OprfKey.generate({ mode });
    server.oprf = createOprfHandler({ key, allow: () => true, trustClients: true, maxBatch: 2 });
    await page.goto('/');
    for (const inputs of [['alone'], ['b', '', 'an input ✓', 'b', 'a']]) {
      const options = { url: '/oprf', mode, inputs, context };
      const outputs = await page.evaluate((options) => window.harness.oprf.fetchOprf(options), options);
      expect(outputs).toEqual(key.evaluateBatch(inputs, { context }));
    }
  });
}

test('gold: a list is verified against a key that was pinned as text', async ({ page, server }) => {
  const [key, inputs] = [await OprfKey.generate({ mode: 'gold' }), ['b', '', 'an input ✓']];
  server.oprf = createOprfHandler({ key, allow: () => true, maxBatch: 2 });
  await page.goto('/');
  const outputs = await page.evaluate(
    async ({ pinned, ...options }) => {
      const { fetchOprf, OprfPublicKey } = window.harness.oprf;
      return fetchOprf({ ...options, publicKey: await OprfPublicKey.fromText(pinned) });
    },
    { url: '/oprf', pinned: key.publicKey.toText(), inputs, context },
  );
  expect(outputs).toEqual(key.evaluateBatch(inputs, { context }));
});
