// A backup and a database from schema version 1 must open whole in every release.
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { IssuerKey } from 'pqveil/blind';
import { VerifyingKey } from 'pqveil/sign';
import { counts, openTab, test } from './support/wallet-library.js';

const read = (name: string) =>
  JSON.parse(readFileSync(new URL(`../compat/v1/wallet-${name}.json`, import.meta.url), 'utf8'));
const { text, base64 } = read('backup');
const fromBase64 = (value: string) => new Uint8Array(Buffer.from(value, 'base64'));

/** Uses what both fixtures hold: pins, a signing key, a taken credential and a Privacy Pass token. */
async function expectUsable(page: Page): Promise<void> {
  const { publicKey } = await IssuerKey.fromText(text.issuerKey);
  const found = await page.evaluate(async () => {
    const { decodeChallenge, encodeChallenge, TOKEN_TYPES } = window.kit.modules['pqveil/privacy-pass'];
    const asked = {
      tokenType: TOKEN_TYPES['mayo1-fast'],
      issuerName: 'issuer.example',
      originNames: ['site.example'],
    };
    const [{ id = '' } = {}] = await wallet.undelivered();
    const [{ keyId = '', label = '' } = {}] = await wallet.signingKeys();
    return {
      label,
      issuers: await wallet.issuers(),
      recovered: (await wallet.recover({ id })).token,
      pass: (await wallet.takeToken(decodeChallenge(encodeChallenge(asked)))) as Uint8Array,
      signature: await wallet.sign({ keyId, message: 'hello' }),
    };
  });
  expect(found).toMatchObject({
    label: 'a stored key',
    issuers: [
      { issuer: 'issuer.example', url: 'https://issuer.example', keys: [{ keyId: publicKey.keyId }] },
    ],
  });
  expect(found.recovered).toEqual(fromBase64(base64.token));
  expect(publicKey.verify({ message: found.pass.slice(0, 98), token: found.pass.slice(98) })).toBe(true);
  const signer = await VerifyingKey.fromText(text.verifyingKey);
  expect(signer.verify({ signature: found.signature, message: 'hello' })).toBe(true);
  await page.evaluate((id) => wallet.confirm({ id }), text.spentId);
}

test('a stored backup restores', async ({ page }) => {
  await openTab(page);
  const options = { bytes: fromBase64(base64.backup), passphrase: text.passphrase };
  expect(await page.evaluate((options) => wallet.restore(options), options)).toMatchObject({
    added: { credentials: 2, signingKeys: 1, issuers: 1 },
    leftOut: { pending: 1, unshown: 1 },
  });
  await expectUsable(page);
});

test('a stored database opens', async ({ page }) => {
  await page.goto('/');
  await page.evaluate(
    (json) => window.kit.load('pqveil-wallet/main', json),
    JSON.stringify(read('database')),
  );
  await openTab(page);
  expect(await counts(page)).toEqual([1, 2, 1]);
  const history = await page.evaluate(() => wallet.history());
  expect(history.map(({ type }) => type)).toEqual(['shown', 'shown', 'issued', 'issued']);
  await expectUsable(page);

  const issuer = await IssuerKey.fromText(text.issuerKey);
  const response = issuer.issue(fromBase64(base64.pendingRequest));
  const shown = await page.evaluate(async (response) => {
    const options = { issuer: 'issuer.example', context: 'new' };
    await wallet.request({ issuer: options.issuer, count: 1, send: async () => [response] });
    return [await wallet.show(options), await wallet.show(options)];
  }, response);
  const verdicts = shown.map(({ token, message }) =>
    issuer.publicKey.verify({ token, message, context: 'new' }),
  );
  expect(verdicts).toEqual([true, true]);
});
