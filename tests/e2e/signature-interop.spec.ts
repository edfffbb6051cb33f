// Keys, rings and signatures cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import * as mayo from 'pqveil/mayo';
import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { test } from './support/harness.js';

const signed = { message: 'a message ✓', context: 'a context' };
const PROFILES = ['fast', 'balanced', 'short'] as const;

test.beforeEach(({ page }) => page.goto('/'));

test('pqveil/sign: each side verifies the other, in every profile', async ({ page }) => {
  const key = await SigningKey.generate();
  for (const profile of PROFILES) {
    const browser = await page.evaluate(
      async ({ publicKey, signature, ...options }) => {
        const { SigningKey, VerifyingKey } = window.harness.sign;
        const theirs = await VerifyingKey.fromText(publicKey);
        const own = await SigningKey.generate();
        return {
          verdicts: [options.message, 'other'].map((message) =>
            theirs.verify({ ...options, message, signature }),
          ),
          publicKey: own.publicKey.toText(),
          signature: own.sign(options),
        };
      },
      { ...signed, profile, publicKey: key.publicKey.toText(), signature: key.sign({ ...signed, profile }) },
    );
    expect(browser.verdicts, profile).toEqual([true, false]);
    const theirs = await VerifyingKey.fromText(browser.publicKey);
    expect(theirs.verify({ ...signed, profile, signature: browser.signature }), profile).toBe(true);
  }
});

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

test('pqveil/mayo: each side verifies the other, in every scheme', async ({ page }) => {
  const { message } = signed;
  for (const scheme of ['mayo1', 'mayo2', 'mayo3', 'mayo5'] as const) {
    const key = await mayo.SigningKey.generate({ scheme });
    const browser = await page.evaluate(
      async ({ scheme, publicKey, signature, message }) => {
        const { SigningKey, VerifyingKey } = window.harness.mayo;
        const theirs = await VerifyingKey.fromText(publicKey);
        const own = await SigningKey.generate({ scheme });
        return {
          verdicts: [message, 'other'].map((message) => theirs.verify({ message, signature })),
          publicKey: own.publicKey.toText(),
          signature: own.sign({ message }),
        };
      },
      { scheme, message, publicKey: key.publicKey.toText(), signature: key.sign({ message }) },
    );
    expect(browser.verdicts, scheme).toEqual([true, false]);
    const theirs = await mayo.VerifyingKey.fromText(browser.publicKey);
    expect(theirs.verify({ message, signature: browser.signature }), scheme).toBe(true);
  }
});
