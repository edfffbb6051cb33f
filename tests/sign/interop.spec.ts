// Keys, rings and signatures cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import * as kkw from 'pqveil/kkw';
import * as mayo from 'pqveil/mayo';
import * as picnic from 'pqveil/picnic';
import { Ring } from 'pqveil/ring';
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

/** The families whose keys name their scheme. Each class checks the scheme and the options itself. */
const FAMILIES = [
  ['mayo', mayo, ['mayo1', 'mayo2', 'mayo3', 'mayo5'], { message: signed.message }],
  ['picnic', picnic, ['picnic-l1-fs', 'picnic-l3-ur', 'picnic-l5-fs'], { message: signed.message }],
  ['kkw', kkw, ['kkw1-fast', 'kkw1-short', 'kkw5-fast'], signed],
] as const;

for (const [name, family, schemes, options] of FAMILIES) {
  test(`pqveil/${name}: each side verifies the other, at every level`, async ({ page }) => {
    for (const scheme of schemes) {
      const key = await family.SigningKey.generate({ scheme: scheme as never });
      const browser = await page.evaluate(
        async ({ name, scheme, publicKey, signature, options }) => {
          const { SigningKey, VerifyingKey } = window.harness[name];
          const theirs = await VerifyingKey.fromText(publicKey);
          const own = await SigningKey.generate({ scheme: scheme as never });
          return {
            verdicts: [options.message, 'other'].map((message) =>
              theirs.verify({ ...options, message, signature }),
            ),
            publicKey: own.publicKey.toText(),
            signature: own.sign(options),
          };
        },
        { name, scheme, options, publicKey: key.publicKey.toText(), signature: key.sign(options) },
      );
      expect(browser.verdicts, scheme).toEqual([true, false]);
      const theirs = await family.VerifyingKey.fromText(browser.publicKey);
      expect(theirs.verify({ ...options, signature: browser.signature }), scheme).toBe(true);
    }
  });
}
