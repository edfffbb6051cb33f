// Nothing that is unspent is lost to a change of keys, a proxy or another device.
import { expect, type Page } from '@playwright/test';
import { generateNextKey } from 'pqveil/privacy-pass';
import { counts, pin, test, type WalletServer } from './support/library.js';

const nextKey = ({ key }: WalletServer) => generateNextKey({ beside: [key.publicKey] });
const topUp = (tab: Page, count: number) =>
  tab.evaluate((count) => wallet.topUp({ ...window.kit.site, count }), count);
const visit = (tab: Page) => tab.evaluate(async () => (await wallet.fetch('/article')).status);
const readyByKey = async (tab: Page) =>
  Object.fromEntries((await tab.evaluate(() => wallet.balance())).map((row) => [row.keyId, row.ready]));

test("a token stays recoverable after a proxy's own answer", async ({ tab }) => {
  await topUp(tab, 1);
  for (const status of [200, 400, 401, 403, 405, 408, 413, 429, 431]) {
    await tab.route('**/article', (route) =>
      route.request().headers().authorization ? route.fulfill({ status }) : route.continue(),
    );
    expect(await visit(tab)).toBe(status);
    expect(await counts(tab)).toEqual([0, 0, 1]);
    await tab.evaluate(async () => wallet.putBack({ id: (await wallet.undelivered())[0]?.id ?? '' }));
    await tab.unroute('**/article');
  }
  expect(await visit(tab)).toBe(200);
});

test('a token outlasts a verifier that does not know its key yet', async ({ tab, server }) => {
  await topUp(tab, 1);
  server.keys = [await nextKey(server)];
  const refusal = await tab.evaluate(async () => (await wallet.fetch('/article')).json());
  expect(refusal.code).toBe('wrong-key');
  server.keys = [server.key];
  await tab.evaluate(async () => wallet.putBack({ id: (await wallet.undelivered())[0]?.id ?? '' }));
  expect(await visit(tab)).toBe(200);
});

test('an old key gets only the requests that were pending under it', async ({ tab, server }) => {
  server.allowance = 1;
  await topUp(tab, 2);
  const next = await nextKey(server);
  Object.assign(server, { allowance: 9, keys: [next, server.key] });
  await pin(tab, server.key, next);
  expect(await topUp(tab, 4)).toMatchObject({ added: 4, keyId: next.publicKey.keyId });
  expect(await readyByKey(tab)).toEqual({ [server.key.publicKey.keyId]: 2, [next.publicKey.keyId]: 3 });
});

test('request() resends under an older key, and goes on if that fails', async ({ tab, server }) => {
  const next = await nextKey(server);
  let answering = [next];
  await tab.exposeFunction('issueUnder', (keyId: string, request: number[]) => {
    const key = answering.find(({ publicKey }) => publicKey.keyId === keyId);
    if (!key) throw new Error('No such key');
    return [...key.issue(Uint8Array.from(request))];
  });
  const request = () =>
    tab.evaluate(() => {
      const issue = Reflect.get(window, 'issueUnder');
      return wallet.request({
        issuer: 'club',
        count: 1,
        send: ({ keyId, requests }) =>
          Promise.all(requests.map(async (each) => Uint8Array.from(await issue(keyId, [...each])))),
      });
    });
  await expect(request()).rejects.toThrow('No such key');
  await pin(tab, server.key, next);
  expect(await request()).toEqual({ added: 1, keyId: next.publicKey.keyId });
  answering = [next, server.key];
  expect(await request()).toEqual({ added: 1, keyId: server.key.publicKey.keyId });
  expect(await counts(tab)).toEqual([0, 2, 0]);
});

test('the least recently refused key is tried first', async ({ tab, server }) => {
  const next = await nextKey(server);
  await topUp(tab, 3);
  server.keys = [next, server.key];
  await pin(tab, server.key, next);
  await topUp(tab, 3);
  const used = await tab.evaluate(async () => {
    const { site, modules } = window.kit;
    const { decodeChallenge, encodeChallenge, TOKEN_TYPES } = modules['pqveil/privacy-pass'];
    const { issuer: issuerName, originNames } = site;
    const challenge = decodeChallenge(
      encodeChallenge({ tokenType: TOKEN_TYPES['mayo1-fast'], issuerName, originNames }),
    );
    for (let turn = 0; turn < 4; turn++)
      await wallet.tokenRefused(challenge, (await wallet.takeToken(challenge)) as Uint8Array);
    return (await wallet.history())
      .slice(0, 4)
      .map(({ keyId }) => keyId)
      .reverse();
  });
  expect(used).toEqual([server.key, next, server.key, next].map(({ publicKey }) => publicKey.keyId));
});

test('a backup made after discard() removes only taken credentials elsewhere', async ({ tab }) => {
  const { keyId } = await topUp(tab, 3);
  await tab.route('**/article', (route) =>
    route.request().headers().authorization ? route.fulfill({ status: 503 }) : route.continue(),
  );
  await visit(tab);
  const seen = await tab.evaluate(async (keyId) => {
    const other = await window.kit.Wallet.open({ name: 'other' });
    const passphrase = 'p';
    const copy = async () =>
      other.restore({ bytes: (await wallet.backup({ passphrase })).bytes, passphrase });
    const first = await copy();
    await wallet.discard({ keyId });
    return { removed: [first.removed, (await copy()).removed], balance: await other.balance() };
  }, keyId);
  expect(seen).toMatchObject({ removed: [0, 1], balance: [{ ready: 2, taken: 0 }] });
});
