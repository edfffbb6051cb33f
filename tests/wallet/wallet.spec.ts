// Pins, top-ups, spending, signing and the worker.
import { expect } from '@playwright/test';
import { generateNextKey, privacyPassKey } from 'pqveil/privacy-pass';
import { Ring } from 'pqveil/ring';
import { SigningKey, VerifyingKey } from 'pqveil/sign';
import { Wallet } from 'pqveil/wallet';
import { counts, openTab, pin, test } from './support/library.js';

test('Node can import the wallet, and is told why it cannot open one', async () => {
  await expect(Wallet.open({ name: 'main' })).rejects.toMatchObject({ code: 'storage-failed' });
});

test('a top-up reports progress, stops when aborted or refused, and is logged', async ({ tab, server }) => {
  server.allowance = 5;
  const seen = await tab.evaluate(async () => {
    const { site, codeOf } = window.kit;
    const controller = new AbortController();
    const progress: number[] = [];
    const onProgress = ({ done }: { done: number }) => {
      progress.push(done);
      if (done === 4) controller.abort();
    };
    const { signal } = controller;
    const aborted = await codeOf(wallet.topUp({ ...site, count: 9, batchSize: 2, onProgress, signal }));
    const { added } = await wallet.topUp({ ...site, count: 3 });
    return { progress, aborted, added, refused: await codeOf(wallet.topUp({ ...site, count: 2 })) };
  });
  expect(seen).toEqual({ progress: [0, 2, 4], aborted: 'aborted', added: 1, refused: 'forbidden' });
  expect(await counts(tab)).toEqual([2, 5, 0]);

  expect(await tab.evaluate(async () => (await wallet.fetch('/article')).text())).toBe('An article');
  const [shown, ...issued] = await tab.evaluate(() => wallet.history());
  const tokenBytes = 98 + privacyPassKey(server.key.publicKey).sizes.token;
  expect(shown).toMatchObject({ id: server.nonces[0], outcome: 'accepted', siteSaw: { tokenBytes } });
  const logged = issued
    .reverse()
    .flatMap((each) => (each.type === 'issued' ? each.issuerSaw.requestIds : []));
  expect(logged).toEqual(server.requestIds.slice(0, 5));
  expect(server.wasmRequests).toEqual([expect.stringContaining('blind')]);
});

test('schemes of the other modules are topped up and spent, and each module loads once', async ({
  tab,
  server,
}) => {
  for (const scheme of ['mayo3-fast', 'shake-mayo1-fast', 'rain-mayo1-fast'] as const) {
    server.keys = [await generateNextKey({ beside: [], scheme })];
    await pin(tab, ...server.keys);
    const text = await tab.evaluate(async () => {
      await wallet.topUp({ ...window.kit.site, count: 1 });
      return (await wallet.fetch('/article')).text();
    });
    expect(text).toBe('An article');
  }
  const modules = server.wasmRequests.map((path) => /blind[a-z-]*/.exec(path)?.[0]);
  expect(modules).toEqual(['blind', 'blind-high', 'blind-shake', 'blind-rain']);
});

test('a changed directory is reported, and is not used without consent', async ({ tab, server }) => {
  const next = await generateNextKey({ beside: [server.key.publicKey] });
  const topUp = () => tab.evaluate(() => wallet.topUp({ ...window.kit.site, count: 2 }));
  const [oldId, newId] = [server.key.publicKey.keyId, next.publicKey.keyId];
  server.keys = [next, server.key];
  expect(await topUp()).toMatchObject({
    keyId: oldId,
    directory: { added: [{ keyId: newId }], removed: [] },
  });

  server.keys = [next];
  await expect(topUp()).rejects.toThrow('No pinned key');
  expect(server.requestIds).toHaveLength(2);
  const changes = await tab.evaluate(() => wallet.checkDirectory({ issuer: location.host }));
  expect(changes).toMatchObject({ added: [{ keyId: newId }], removed: [{ keyId: oldId }] });

  await pin(tab, server.key, next);
  expect(await topUp()).toMatchObject({ keyId: newId });
  // The retired key's tokens are passed over.
  expect(await tab.evaluate(async () => (await wallet.fetch('/article')).status)).toBe(200);
  await tab.evaluate(() => wallet.unpin({ issuer: location.host }));
  expect(await tab.evaluate(async () => (await wallet.fetch('/article')).status)).toBe(401);
  expect(await tab.evaluate((keyId) => wallet.discard({ keyId }), oldId)).toBe(2);
  expect(await tab.evaluate(() => wallet.balance())).toMatchObject([
    { keyId: newId, isPinned: false, ready: 1 },
  ]);
});

test('the two kinds of credential, and tokens for other challenges, stay apart', async ({ tab }) => {
  const seen = await tab.evaluate(async () => {
    const { site, send, codeOf, modules } = window.kit;
    const { decodeChallenge, encodeChallenge, TOKEN_TYPES } = modules['pqveil/privacy-pass'];
    const { issuer, originNames } = site;
    const asked = { tokenType: TOKEN_TYPES['mayo1-fast'], issuerName: issuer, originNames };
    const gives = async (change: object) =>
      Boolean(await wallet.takeToken(decodeChallenge(encodeChallenge({ ...asked, ...change }))));
    await wallet.request({ issuer, count: 1, send });
    const fromBlind = await gives({ originNames: [] });
    await wallet.show({ issuer, context: 'a' });
    await wallet.topUp({ ...site, count: 1 });
    return [
      fromBlind,
      await codeOf(wallet.show({ issuer, context: 'b' })),
      await gives({ originNames: ['other.example'] }),
      await gives({ issuerName: 'other.example' }),
      await gives({ redemptionContext: new Uint8Array(32) }),
      await gives({}),
    ];
  });
  expect(seen).toEqual([false, 'no-credential', false, false, false, true]);
});

test("a wrong response leaves its request pending, and keeps the batch's others", async ({ tab }) => {
  const code = await tab.evaluate(() => {
    const send: typeof window.kit.send = async (batch) => {
      const [first, , third] = await window.kit.send(batch);
      return [first, first, third];
    };
    return window.kit.codeOf(wallet.request({ issuer: 'club', count: 3, send }));
  });
  expect(code).toBe('invalid-response');
  expect(await counts(tab)).toEqual([1, 2, 0]);
});

test('the history keeps its last 200 entries', async ({ page, tab }) => {
  await tab.evaluate(async () => {
    const database = JSON.parse(await window.kit.dump('pqveil-wallet/main'));
    const keys = Array.from({ length: 200 }, (_, index) => index + 1);
    const history = database.stores.find(({ name }: { name: string }) => name === 'history');
    Object.assign(history, { keys, records: keys.map((at) => ({ type: 'issued', at })) });
    await window.kit.load('pqveil-wallet/full', JSON.stringify(database));
  });
  await openTab(page, 'full');
  await tab.evaluate(() => wallet.request({ issuer: 'club', count: 1, send: window.kit.send }));
  const history = await tab.evaluate(() => wallet.history());
  expect([history.length, history[0]?.issuer, history[199]?.at]).toEqual([200, 'club', 2]);
});

test('stored keys sign and ring-sign, with only their own module', async ({ page, server }) => {
  await openTab(page);
  const { keyId, publicKey } = await page.evaluate(() => wallet.addSigningKey({ label: 'mine' }));
  const mine = await VerifyingKey.fromText(publicKey);
  const ring = await Ring.from([mine, (await SigningKey.generate()).publicKey]);
  await openTab(page);
  const signed = await page.evaluate(
    async ({ keyId, ring }) => ({
      plain: await wallet.sign({ keyId, message: new Blob(['hello']), context: 'c' }),
      inRing: await wallet.sign({ keyId, message: 'hello', ring }),
      deleted: await window.kit.codeOf(
        wallet.deleteSigningKey({ keyId }).then(() => wallet.sign({ keyId, message: '' })),
      ),
    }),
    { keyId, ring: ring.toText() },
  );
  expect(mine.verify({ signature: signed.plain, message: 'hello', context: 'c' })).toBe(true);
  expect(ring.verify({ signature: signed.inRing, message: 'hello' })).toBe(true);
  expect(signed.deleted).toBe('not-found');
  expect(server.wasmRequests.filter((path) => !path.includes('sign'))).toEqual([]);
});

test('a new signing key is am2, unless it is to join a ring of am1 keys', async ({ page }) => {
  await openTab(page);
  const member = (await SigningKey.generate({ scheme: 'am1' })).publicKey.toText();
  const seen = await page.evaluate(async (member) => {
    const [usual, old] = [await wallet.addSigningKey(), await wallet.addSigningKey({ scheme: 'am1' })];
    const ring = `${member}\n${old.publicKey}`;
    return {
      ring,
      schemes: [usual.scheme, old.scheme],
      signature: await wallet.sign({ keyId: old.keyId, message: 'hello', ring }),
      refusal: await window.kit.codeOf(wallet.sign({ keyId: usual.keyId, message: 'hello', ring })),
    };
  }, member);
  expect(seen).toMatchObject({ schemes: ['am2', 'am1'], refusal: 'wrong-scheme' });
  expect((await Ring.fromText(seen.ring)).verify({ signature: seen.signature, message: 'hello' })).toBe(true);
});

test('a worker that is missing or dies fails its call, and the next call starts another', async ({ tab }) => {
  const codes = await tab.evaluate(async () => {
    const { Wallet, ownWorker, codeOf, send } = window.kit;
    let worker: Worker | undefined;
    const own = await Wallet.open({
      name: 'main',
      worker: () => (worker = worker ? ownWorker() : new Worker('/missing.js', { type: 'module' })),
    });
    const request = (using = send) => codeOf(own.request({ issuer: 'club', count: 1, send: using }));
    const missing = await request();
    const killed = await request((batch) => send(batch).finally(() => worker?.terminate()));
    return [missing, killed, await request()];
  });
  expect(codes).toEqual(['worker-failed', 'worker-failed', 'no error']);
  expect(await counts(tab)).toEqual([0, 1, 0]);
});

test('a call that the worker cannot deserialise fails, and the next call starts another', async ({ tab }) => {
  const codes = await tab.evaluate(async () => {
    const { Wallet, ownWorker, codeOf } = window.kit;
    const names = ['unreadable'];
    const own = await Wallet.open({ name: 'main', worker: () => ownWorker(names.pop()) });
    return [await codeOf(own.addSigningKey()), await codeOf(own.addSigningKey())];
  });
  expect(codes).toEqual(['worker-failed', 'no error']);
});

test('init() reaches the worker, and a failed load is tried again', async ({ page, server, walletFiles }) => {
  await openTab(page);
  const path = [...walletFiles.keys()].find((name) => /sign.*\.wasm$/.test(name)) as string;
  const seen = await page.evaluate(async (path) => {
    const { init, codeOf } = window.kit;
    await init({ wasm: 'index.html' });
    const failure = await codeOf(wallet.addSigningKey());
    const names: string[] = [];
    await init({
      wasm(name) {
        names.push(name);
        return WebAssembly.compileStreaming(fetch(path));
      },
    });
    await wallet.addSigningKey();
    await wallet.addSigningKey();
    return { failure, names };
  }, path);
  expect(seen).toEqual({ failure: 'wasm-load-failed', names: ['sign'] });
  expect(server.wasmRequests).toHaveLength(1);
});

test('bad input says what is wrong', async ({ tab, server }) => {
  const results = await tab.evaluate(async (secretKey) => {
    const { Wallet, site, send, codeOf, load } = window.kit;
    await load('pqveil-wallet/newer', '{ "version": 1000, "stores": [] }');
    const cases: [string, Promise<unknown>][] = [
      ['unknown-option', Wallet.open({ name: 'a', nmae: 'b' } as never)],
      ['invalid-argument', Wallet.open({ name: '' })],
      ['unsupported-version', Wallet.open({ name: 'newer' })],
      ['wrong-kind', wallet.pin({ issuer: 'a', keys: [secretKey] })],
      ['too-many-keys', wallet.pin({ issuer: 'a', keys: Array(5).fill('') })],
      ['untrusted-key', wallet.request({ issuer: 'stranger', count: 1, send })],
      ['invalid-argument', wallet.topUp({ ...site, issuer: 'club', count: 1 })],
      ['invalid-argument', wallet.topUp({ ...site, originNames: ['a/b'], count: 1 })],
      ['too-large', wallet.topUp({ ...site, count: 10_001 })],
      ['invalid-argument', wallet.request({ issuer: 'club', count: 1, send, tracing: 'yes' as never })],
      ['invalid-argument', wallet.addSigningKey({ key: secretKey, scheme: 'am1' })],
      ['invalid-argument', wallet.addSigningKey({ scheme: 1 as never })],
      ['not-found', wallet.confirm({ id: 'none' })],
      ['not-found', wallet.recover({ id: 'none' })],
      ['invalid-argument', wallet.backup({ passphrase: '' })],
    ];
    const found = await Promise.all(cases.map(([, work]) => codeOf(work)));
    return { found, expected: cases.map(([code]) => code) };
  }, server.key.toText());
  expect(results.found).toEqual(results.expected);
});
