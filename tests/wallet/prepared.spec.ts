// Proofs that an idle wallet prepares, and what they must never do.
import { expect, type Page } from '@playwright/test';
import { counts, openTab, test } from './support/library.js';

interface Proof {
  id: string;
  shelf: string;
}

async function proofs(page: Page, name = 'main'): Promise<Proof[]> {
  const { stores } = JSON.parse(
    await page.evaluate((name) => window.kit.dump(`pqveil-wallet/${name}`), name),
  );
  return stores.find(({ name }: { name: string }) => name === 'proofs').records;
}

/** Waits until the proofs are of these issuers, so many of each. */
const expectProofs = (page: Page, wanted: { site?: number; club?: number }, name = 'main') =>
  expect
    .poll(
      async () => {
        const found: Record<string, number> = {};
        for (const { shelf } of await proofs(page, name)) {
          const issuer = JSON.parse(shelf)[1].replace(/.*:\d+/, 'site');
          found[issuer] = (found[issuer] ?? 0) + 1;
        }
        return found;
      },
      { intervals: [250] },
    )
    .toEqual(wanted);

/** Longer than the wallet waits before it prepares. */
const PAUSE_MS = 700;

test('an idle wallet prepares a few proofs in silence, and spends a token with no worker', async ({
  tab,
  server,
}) => {
  await tab.evaluate(async (ticketKey) => {
    const { site, send } = window.kit;
    await wallet.pin({ issuer: 'gates', keys: [ticketKey] });
    const buy = async (body: BodyInit) => (await fetch('/ticket', { method: 'POST', body })).bytes();
    await wallet.request({
      issuer: 'gates',
      count: 1,
      tracing: true,
      send: ({ requests }) => Promise.all(requests.map(buy)),
    });
    await wallet.request({ issuer: 'club', count: 1, send });
    await wallet.topUp({ ...site, count: 9 });
    wallet.addEventListener('change', () => (document.title = 'changed'));
  }, server.ticketKey.publicKey.toText());
  await expectProofs(tab, { site: 8, club: 1 });
  expect(await tab.title()).not.toBe('changed');
  const before = (await proofs(tab)).map(({ id }) => id);

  await tab.goto('/');
  const status = await tab.evaluate(async () => {
    const worker = () => new Worker('/missing.js', { type: 'module' });
    const own = await window.kit.Wallet.open({ name: 'main', worker });
    return (await own.fetch('/article').finally(() => own.close())).status;
  });
  expect(status).toBe(200);
  expect((await proofs(tab)).map(({ id }) => id)).toEqual(before.filter((id) => id !== server.nonces[0]));
  await expectProofs(await openTab(tab), { site: 8, club: 1 });

  const { shown, given, recovered } = await tab.evaluate(async () => {
    const { postMessage } = Worker.prototype;
    let given: unknown;
    Worker.prototype.postMessage = function (call) {
      if (call.name === 'show' && call.args[2].length > 0) given ??= call.args[3]?.length;
      postMessage.call(this, call);
    };
    const shown = await wallet.show({ issuer: 'club', context: 'a' });
    return { shown, given, recovered: await wallet.recover({ id: shown.id }) };
  });
  expect(given).toBeGreaterThan(10_000);
  expect(server.key.publicKey.verify({ token: shown.token, message: shown.message, context: 'a' })).toBe(
    true,
  );
  expect(shown.token).toEqual(recovered.token);
});

test('proofs stay out of backups, revive nothing, and go with their credentials', async ({
  tab,
  context,
  server,
}) => {
  await tab.evaluate(() => wallet.topUp({ ...window.kit.site, count: 2 }));
  await expectProofs(tab, { site: 2 });
  const backUp = async () => (await wallet.backup({ passphrase: 'p' })).bytes;
  const bytes = await tab.evaluate(backUp);
  expect(bytes.length).toBeLessThan(server.key.publicKey.toText().length + 10_000);

  const device = await openTab(await context.newPage(), 'device');
  await device.evaluate((bytes) => wallet.restore({ bytes, passphrase: 'p' }), bytes);
  await expectProofs(device, { site: 2 }, 'device');
  await device.evaluate(() =>
    wallet
      .fetch('/article')
      .then(() => wallet.fetch('/article'))
      .then(() => {}),
  );
  // Straight after this restore, the proofs of both spent tokens are still stored.
  const status = await tab.evaluate(
    async (bytes) => {
      await wallet.restore({ bytes, passphrase: 'p' });
      return (await wallet.fetch('/article')).status;
    },
    await device.evaluate(backUp),
  );
  expect([status, server.nonces.length]).toEqual([401, 2]);
  await expectProofs(tab, {});
});

test('nothing is prepared during a top-up, and neither full storage nor a damaged proof costs a token', async ({
  tab,
  server,
}) => {
  const errors: Error[] = [];
  tab.on('pageerror', (error) => errors.push(error));
  const seen = await tab.evaluate(async (pause) => {
    const wait = () => new Promise((resolve) => setTimeout(resolve, pause));
    const { put } = IDBObjectStore.prototype;
    let tries = 0;
    let onTry = () => {};
    IDBObjectStore.prototype.put = function (record, key) {
      if (this.name !== 'proofs') return put.call(this, record, key);
      onTry();
      if (++tries === 1) throw new DOMException('Full', 'QuotaExceededError');
      record.bytes[5000] ^= 1;
      return put.call(this, record, key);
    };
    let sent = 0;
    const send: typeof window.kit.send = async (batch) => {
      if (sent++ === 1) await wait();
      return window.kit.send(batch);
    };
    await wallet.request({ issuer: 'club', count: 2, batchSize: 1, send });
    const duringTopUp = tries;
    await new Promise<void>((resolve) => (onTry = resolve));
    await wait();
    return { duringTopUp, whileFull: tries, shown: await wallet.show({ issuer: 'club', context: 'a' }) };
  }, PAUSE_MS);
  expect(seen).toMatchObject({ duringTopUp: 0, whileFull: 1 });
  await expectProofs(tab, { club: 1 });
  const second = await tab.evaluate(() => wallet.show({ issuer: 'club', context: 'a' }));
  for (const { token, message } of [seen.shown, second])
    expect(server.key.publicKey.verify({ token, message, context: 'a' })).toBe(true);
  expect([errors, await counts(tab)]).toEqual([[], [0, 0, 2]]);
});

test("a prepared token is not sent for another's credential, and a retry holds preparing back", async ({
  tab,
  server,
}) => {
  await tab.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (record, key) {
      if (this.name === 'proofs') record.bytes[2] ^= 1;
      return put.call(this, record, key);
    };
    return wallet.topUp({ ...window.kit.site, count: 1 });
  });
  await expectProofs(tab, { site: 1 });
  const [{ id }] = (await proofs(tab)) as [Proof];
  expect(await tab.evaluate(async () => (await wallet.fetch('/article')).status)).toBe(200);
  expect(server.nonces).toEqual([id]);

  const calls = await tab.evaluate(async (pause) => {
    const { modules, site } = window.kit;
    const header = (await fetch('/article')).headers.get('www-authenticate');
    const [challenge] = modules['pqveil/privacy-pass'].parseChallenges(header);
    if (!challenge) throw new Error('The site gave no challenge.');
    await wallet.topUp({ ...site, count: 2 });
    const token = (await wallet.takeToken(challenge, { request: 'a' })) as Uint8Array;
    await wallet.tokenUnconfirmed(challenge, token, { hasFailed: true });
    const { postMessage } = Worker.prototype;
    const calls: string[] = [];
    Worker.prototype.postMessage = function (call) {
      calls.push(call.name);
      setTimeout(() => postMessage.call(this, call), pause);
    };
    await wallet.retakeToken(challenge, { request: 'a' });
    return calls;
  }, PAUSE_MS);
  expect(calls).toEqual(['show']);
});

test('two tabs share 64 proofs among the shelves, and make none twice', async ({ tab, context }) => {
  await tab.evaluate(async () => {
    const { site, dump, load } = window.kit;
    await wallet.topUp({ ...site, count: 1 });
    // Copies of one credential fill nine shelves far sooner than an issuer would.
    const database = JSON.parse(await dump('pqveil-wallet/main'));
    const store = database.stores.find(({ name }: { name: string }) => name === 'credentials');
    const [record] = store.records;
    store.records = Array.from({ length: 72 }, (_, id) => ({
      ...record,
      id: `${id}`,
      shelf: `[${id % 9},"club"]`,
    }));
    await load('pqveil-wallet/many', JSON.stringify(database));
  });
  const tabs = [tab, await context.newPage()];
  for (const each of tabs) await each.goto('/');
  const open = async () => {
    const made = { count: 0 };
    // It answers at once, so that this test makes no proof.
    const worker = () => {
      const fake = new EventTarget();
      const postMessage = ({ id }: { id: number }) => {
        made.count++;
        fake.dispatchEvent(new MessageEvent('message', { data: { id, result: new Uint8Array(1) } }));
      };
      return Object.assign(fake, { postMessage }) as Worker;
    };
    await window.kit.Wallet.open({ name: 'many', worker });
    return made;
  };
  const made = await Promise.all(tabs.map((each) => each.evaluateHandle(open)));
  await expectProofs(tab, { club: 63 }, 'many');
  await tab.waitForTimeout(PAUSE_MS);
  const totals = await Promise.all(made.map((each) => each.jsonValue()));
  expect(totals.reduce((sum, { count }) => sum + count, 0)).toBe(63);
});
