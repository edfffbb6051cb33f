// Keys and signatures cross between Node and the browser, in both directions.
import { expect } from '@playwright/test';
import { test } from './harness.js';

type Family = {
  [Name in keyof Subpaths]: Subpaths[Name] extends { SigningKey: unknown } ? Name : never;
}[keyof Subpaths];

/** Each class checks the scheme and the options itself. */
export function testSignaturesCross<Name extends Family>(
  subpath: Name,
  exports: Subpaths[Name],
  schemes: string[],
  options: { message: string; context?: string },
) {
  const [name, family]: [Family, Subpaths[Family]] = [subpath, exports];
  test(`pqveil/${name}: each side verifies the other, at every level`, async ({ page }) => {
    await page.goto('/');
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
