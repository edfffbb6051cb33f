// Rings and their signatures cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { test } from '../support/browser/harness.js';

const signed = { message: 'a message ✓', context: 'a context' };

test.beforeEach(({ page }) => page.goto('/'));

test('pqveil/ring: each side verifies the other, for a ring with a key from each', async ({ page }) => {
  const key = await SigningKey.generate();
  const browserKey = await page.evaluateHandle(() => window.harness.sign.SigningKey.generate());
  const browserMember = await VerifyingKey.fromText(
    await browserKey.evaluate((key) => key.publicKey.toText()),
  );
  const ring = await Ring.from([key.publicKey, browserMember, (await SigningKey.generate()).publicKey]);

  const { signature, ...browser } = await browserKey.evaluate(
    async (key, { file, signature, ...options }) => {
      const ring = await window.harness.ring.Ring.fromText(file);
      return {
        id: ring.id,
        verdicts: [options.message, 'other'].map((message) =>
          ring.verify({ ...options, message, signature }),
        ),
        signature: ring.sign({ ...options, key }),
      };
    },
    { ...signed, file: ring.toText(), signature: ring.sign({ ...signed, key }) },
  );
  expect(browser).toEqual({ id: ring.id, verdicts: [true, false] });
  expect(ring.verify({ ...signed, signature })).toBe(true);
});
