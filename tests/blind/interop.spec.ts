// Every message and stored state crosses between Node and the browser.
import { expect } from '@playwright/test';
import { Credential, IssuerKey, IssuerPublicKey } from 'pqveil/blind';
import { test } from '../support/browser/harness.js';

const message = 'a message ✓';
const context = 'https://site.example';

test.beforeEach(({ page }) => page.goto('/'));

for (const scheme of ['mayo1-fast', 'mayo1-balanced', 'mayo1-short', 'uov-fast'] as const) {
  test(`${scheme}: Node issues, the browser shows, Node verifies and shows the same bytes`, async ({
    page,
  }) => {
    const issuer = await IssuerKey.generate({ scheme });
    const { publicKey } = issuer;
    const pending = await page.evaluateHandle(
      async ({ key, message }) =>
        (await window.harness.blind.IssuerPublicKey.fromText(key)).request({ message }),
      { key: publicKey.toText(), message },
    );
    const response = issuer.issue(await pending.evaluate(({ request }) => request));
    const { stored, token } = await pending.evaluate(
      (pending, { response, context }) => {
        const credential = pending.finalize(response);
        return { stored: credential.toBytes(), token: credential.show({ context }) };
      },
      { response, context },
    );

    expect(publicKey.verify({ token, message, context })).toBe(true);
    const credential = await Credential.fromBytes(stored, { publicKey });
    expect(credential.isShown).toBe(false);
    expect(credential.show({ context })).toEqual(token);
  });

  test(`${scheme}: the browser issues, Node shows, the browser verifies and shows the same bytes`, async ({
    page,
  }) => {
    const issuer = await page.evaluateHandle(
      (scheme) => window.harness.blind.IssuerKey.generate({ scheme }),
      scheme,
    );
    const publicKey = await IssuerPublicKey.fromBytes(
      await issuer.evaluate((key) => key.publicKey.toBytes()),
    );
    const pending = publicKey.request({ message });
    const credential = pending.finalize(
      await issuer.evaluate((key, request) => key.issue(request), pending.request),
    );
    const stored = credential.toBytes();
    const token = credential.show({ context });

    const inBrowser = await issuer.evaluate(
      async ({ publicKey }, { stored, token, message, context }) => ({
        isValid: publicKey.verify({ token, message, context }),
        isValidElsewhere: publicKey.verify({ token, message, context: 'https://other.example' }),
        token: (await window.harness.blind.Credential.fromBytes(stored, { publicKey })).show({ context }),
      }),
      { stored, token, message, context },
    );
    expect(inBrowser).toEqual({ isValid: true, isValidElsewhere: false, token });
  });
}
