// A large top-up is shared among workers, and keeps the promises of a small one.
import { expect, type Page } from '@playwright/test';
import { counts, test } from './support/library.js';

const claimCores = (page: Page, value: number) =>
  page.evaluate((value) => void Object.defineProperty(navigator, 'hardwareConcurrency', { value }), value);

test('a helper shares a large top-up, whose batches are stored and sent in turn, and then stops', async ({
  tab,
  server,
}) => {
  await claimCores(tab, 2);
  const seen = await tab.evaluateHandle(async () => {
    const { Wallet, ownWorker, send, codeOf } = window.kit;
    const workers: { parts: number; isStopped: boolean }[] = [];
    let onReady = () => {};
    const helperIsReady = new Promise<void>((resolve) => (onReady = resolve));
    const worker = () => {
      const [made, note] = [ownWorker(), { parts: 0, isStopped: false }];
      const isHelper = workers.push(note) > 1;
      made.addEventListener('message', ({ data }) => {
        if (Array.isArray(data.result)) note.parts++;
        if (isHelper && data.result) onReady();
      });
      const terminate = made.terminate.bind(made);
      made.terminate = () => {
        note.isStopped = true;
        terminate();
      };
      return made;
    };
    const own = await Wallet.open({ name: 'main', worker });
    const batches: number[][] = [];
    const controller = new AbortController();
    const code = await codeOf(
      own.request({
        issuer: 'club',
        count: 30,
        batchSize: 6,
        signal: controller.signal,
        onProgress: ({ done }) => done === 18 && controller.abort(),
        async send(batch) {
          await helperIsReady;
          const [{ pending = 0, ready = 0 } = {}] = await own.balance();
          batches.push([batch.requests.length, pending, ready]);
          return send(batch);
        },
      }),
    );
    return { code, batches, workers };
  });
  const { code, batches, workers } = await seen.jsonValue();
  expect(code).toBe('aborted');
  expect(batches).toEqual([0, 6, 12].map((ready) => [6, 6, ready]));
  expect(workers.map(({ parts }) => parts > 0)).toEqual([true, true]);
  // The requests that were made ahead were neither stored nor sent.
  expect([server.requestIds.length, new Set(server.requestIds).size]).toEqual([18, 18]);
  expect(await counts(tab)).toEqual([0, 18, 0]);
  await expect
    .poll(() => seen.evaluate(({ workers }) => workers.map(({ isStopped }) => isStopped)))
    .toEqual([false, true]);
});

test('a top-up needs no helper: one may be missing, die, or be the first worker again', async ({ tab }) => {
  await claimCores(tab, 64);
  const seen = await tab.evaluate(async () => {
    const { Wallet, ownWorker, site } = window.kit;
    const first = ownWorker();
    let onReady = () => {};
    const helperIsReady = new Promise<void>((resolve) => (onReady = resolve));
    let hasDied = false;
    const dying = () => {
      const made = ownWorker();
      const post = made.postMessage.bind(made);
      made.addEventListener('message', ({ data }) => data.result && onReady());
      made.postMessage = (call) => {
        hasDied ||= ['start', 'finalize'].includes(call.name);
        return hasDied ? made.terminate() : post(call);
      };
      return made;
    };
    const starts = [() => first, () => first, () => new Worker('/missing.js', { type: 'module' }), dying];
    let started = 0;
    const own = await Wallet.open({ name: 'main', worker: () => starts[started++]?.() as Worker });
    const { fetch } = window;
    window.fetch = (...args) => helperIsReady.then(() => fetch(...args));
    const { added } = await own.topUp({ ...site, count: 32 });
    return { added, started, hasDied };
  });
  expect(seen).toEqual({ added: 32, started: 4, hasDied: true });
});
