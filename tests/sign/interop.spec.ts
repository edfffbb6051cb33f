// Keys and signatures cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { test } from '../support/browser/harness.js';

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
