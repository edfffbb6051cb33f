// A backup and a database of each version must open whole in every release.
import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { IssuerKey } from 'pqveil/blind';
import { generateNextKey, privacyPassKey } from 'pqveil/privacy-pass';
import { VerifyingKey } from 'pqveil/sign';
import { counts, openTab, test } from './support/library.js';

const issuer = 'issuer.example';
const fromBase64 = (value: string) => new Uint8Array(Buffer.from(value, 'base64'));

/** Each holds pins, a signing key, a Privacy Pass token, and a pending, a ready, a taken and a spent credential. */
const FIXTURES = [
  { folder: 'v1', prefix: 'wallet', format: 1, tracing: true, scheme: 'am1' },
  { folder: 'v2', prefix: 'wallet', format: 2, tracing: false, scheme: 'am2' },
  { folder: 'v2', prefix: 'wallet-tracing', format: 2, tracing: true, scheme: 'am2' },
] as const;

type Fixture = (typeof FIXTURES)[number];

const read = ({ folder, prefix }: Fixture, name: string) =>
  JSON.parse(readFileSync(new URL(`../compat/${folder}/${prefix}-${name}.json`, import.meta.url), 'utf8'));

async function loadDatabase(page: Page, fixture: Fixture): Promise<void> {
  await page.goto('/');
  await page.evaluate(
    (json) => window.kit.load('pqveil-wallet/main', json),
    JSON.stringify(read(fixture, 'database')),
  );
}

function takePass(page: Page): Promise<Uint8Array> {
  return page.evaluate(async (issuerName) => {
    const { decodeChallenge, encodeChallenge, TOKEN_TYPES } = window.kit.modules['pqveil/privacy-pass'];
    const asked = { tokenType: TOKEN_TYPES['mayo1-fast'], issuerName, originNames: ['site.example'] };
    return (await wallet.takeToken(decodeChallenge(encodeChallenge(asked)))) as Uint8Array;
  }, issuer);
}

const isPassOf = ({ publicKey }: IssuerKey, pass: Uint8Array) =>
  privacyPassKey(publicKey).verify({ message: pass.slice(0, 98), token: pass.slice(98) });

/** Shows `count` credentials, and gives for each the index of the key that verifies it. */
async function spend(page: Page, count: number, keys: IssuerKey[]): Promise<number[]> {
  const found = [];
  while (found.length < count) {
    const { token, message } = await page.evaluate(
      (issuer) => wallet.show({ issuer, context: 'new' }),
      issuer,
    );
    found.push(keys.findIndex(({ publicKey }) => publicKey.verify({ token, message, context: 'new' })));
  }
  return found;
}

/** Uses what every backup and database holds. */
async function expectUsable(page: Page, fixture: Fixture): Promise<void> {
  const { text, base64 } = read(fixture, 'backup');
  const { format, tracing, scheme } = fixture;
  const key = await IssuerKey.fromText(text.issuerKey);
  const found = await page.evaluate(async () => {
    const [{ id = '' } = {}] = await wallet.undelivered();
    const signingKeys = await wallet.signingKeys();
    return {
      signingKeys,
      issuers: await wallet.issuers(),
      recovered: (await wallet.recover({ id })).token,
      signature: await wallet.sign({ keyId: signingKeys[0]?.keyId ?? '', message: 'hello' }),
    };
  });
  expect(found).toMatchObject({
    signingKeys: [{ label: 'a stored key', scheme }],
    issuers: [
      { issuer, url: 'https://issuer.example', keys: [{ keyId: key.publicKey.keyId, format, tracing }] },
    ],
  });
  expect(found.issuers[0]?.keys[0]?.expiresAt).toBe(format === 1 ? undefined : Date.parse('2300-01-01'));
  expect(found.recovered).toEqual(fromBase64(base64.token));
  expect(isPassOf(key, await takePass(page))).toBe(true);
  const signer = await VerifyingKey.fromText(text.verifyingKey);
  expect(signer.verify({ signature: found.signature, message: 'hello' })).toBe(true);
  await page.evaluate((id) => wallet.confirm({ id }), text.spentId);
}

for (const fixture of FIXTURES) {
  const { folder, prefix, tracing } = fixture;
  const { text, base64 } = read(fixture, 'backup');

  test(`the backup of ${folder}/${prefix} restores`, async ({ page }) => {
    await openTab(page);
    const options = { bytes: fromBase64(base64.backup), passphrase: text.passphrase };
    const unshown = tracing ? 1 : 0;
    expect(await page.evaluate((options) => wallet.restore(options), options)).toMatchObject({
      added: { credentials: 3 - unshown, signingKeys: 1, issuers: 1 },
      leftOut: { pending: 1, unshown },
    });
    await expectUsable(page, fixture);
    if (!tracing) expect(await spend(page, 1, [await IssuerKey.fromText(text.issuerKey)])).toEqual([0]);
  });

  test(`the database of ${folder}/${prefix} opens`, async ({ page }) => {
    await loadDatabase(page, fixture);
    await openTab(page);
    expect(await counts(page)).toEqual([1, 2, 1]);
    const history = await page.evaluate(() => wallet.history());
    expect(history.map(({ type }) => type)).toEqual(['shown', 'shown', 'issued', 'issued']);
    await expectUsable(page, fixture);

    const key = await IssuerKey.fromText(text.issuerKey);
    await page.evaluate(
      ({ response, ...options }) => wallet.request({ ...options, count: 1, send: async () => [response] }),
      { issuer, tracing, response: key.issue(fromBase64(base64.pendingRequest)) },
    );
    expect(await spend(page, 2, [key])).toEqual([0, 0]);
  });
}

test('a migration that fails leaves the database as it was', async ({ page }) => {
  await loadDatabase(page, FIXTURES[0]);
  const { code, before, after } = await page.evaluate(async () => {
    const { Wallet, codeOf, dump } = window.kit;
    const before = await dump('pqveil-wallet/main');
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      if (this.name === 'signingKeys') request.addEventListener('success', () => this.transaction.abort());
      return request;
    };
    return {
      code: await codeOf(Wallet.open({ name: 'main' })),
      before,
      after: await dump('pqveil-wallet/main'),
    };
  });
  expect(code).toBe('storage-failed');
  expect(after).toBe(before);
  await expectUsable(await openTab(page), FIXTURES[0]);
});

test('a version 1 database holds and spends both formats through a rotation', async ({ page, server }) => {
  const old = await IssuerKey.fromText(read(FIXTURES[0], 'backup').text.issuerKey);
  const next = await generateNextKey({ beside: [old.publicKey] });
  server.keys = [next, old];
  await loadDatabase(page, FIXTURES[0]);
  await openTab(page);
  const seen = await page.evaluate(
    async ({ issuer, keys }) => {
      const request = () => wallet.request({ issuer, count: 3, send: window.kit.send });
      const refusal = await window.kit.codeOf(request());
      const pinned = await wallet.pin({ issuer, url: location.origin, keys });
      // The first of the three is the request that was left pending under the old key.
      const { added } = await request();
      await wallet.topUp({ issuer, originNames: ['site.example'], count: 1 });
      return { refusal, pinned, added, backup: await wallet.backup({ passphrase: 'p' }) };
    },
    { issuer, keys: [old, next].map(({ publicKey }) => publicKey.toText()) },
  );
  expect(seen).toMatchObject({
    refusal: 'tracing-key',
    pinned: {
      keys: [
        { format: 1, tracing: true },
        { format: 2, tracing: false },
      ],
    },
    added: 3,
    backup: { leftOut: { pending: 0, unshown: 2 } },
  });
  async function expectBothPasses(): Promise<void> {
    expect([isPassOf(old, await takePass(page)), isPassOf(next, await takePass(page))]).toEqual([true, true]);
  }
  expect(await spend(page, 4, [old, next])).toEqual([0, 0, 1, 1]);
  await expectBothPasses();

  await openTab(page, 'another device');
  await page.evaluate((bytes) => wallet.restore({ bytes, passphrase: 'p' }), seen.backup.bytes);
  expect(await counts(page)).toEqual([0, 4, 1]);
  expect(await spend(page, 2, [old, next])).toEqual([1, 1]);
  await expectBothPasses();
});
