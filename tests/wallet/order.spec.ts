// An id is the nonce that a site sees, so nothing may go out in the order of ids.
// A fair draw fails each check less than once in ten million runs.
import { expect } from '@playwright/test';
import { test } from './support/library.js';

const isRising = (ids: string[]) => `${ids}` === `${[...ids].sort()}`;

test('credentials are prepared and spent at random, from the whole shelf', async ({ tab }) => {
  const { unprepared, prepared } = await tab.evaluate(async () => {
    const { send, dump, load, Wallet } = window.kit;
    await wallet.request({ issuer: 'club', count: 1, send });
    wallet.close();
    // Copies of one credential and a worker that answers at once spare this test every proof.
    const database = JSON.parse(await dump('pqveil-wallet/main'));
    const store = database.stores.find(({ name }: { name: string }) => name === 'credentials');
    store.records = Array.from({ length: 200 }, (_, id) => ({ ...store.records[0], id: `${100 + id}` }));
    await load('pqveil-wallet/many', JSON.stringify(database));
    let canPrepare = false;
    const worker = () => {
      const fake = new EventTarget();
      const postMessage = ({ id, name }: { id: number; name: string }) => {
        const bytes = new Uint8Array(1);
        const shown = { token: bytes, message: bytes, state: bytes, milliseconds: 0 };
        const result = name === 'show' ? shown : canPrepare && bytes;
        fake.dispatchEvent(new MessageEvent('message', { data: { id, result } }));
      };
      return Object.assign(fake, { postMessage }) as Worker;
    };
    const many = await Wallet.open({ name: 'many', worker });
    const spend = async (count: number) => {
      const ids = [];
      while (ids.length < count) ids.push((await many.show({ issuer: 'club', context: 'a' })).id);
      return ids;
    };
    const unprepared = await spend(16);

    const { put } = IDBObjectStore.prototype;
    const prepared = [];
    while (prepared.length < 2) {
      canPrepare = true;
      await new Promise<void>((resolve) => {
        let count = 0;
        IDBObjectStore.prototype.put = function (record, key) {
          if (this.name === 'proofs' && ++count === 8) resolve();
          return put.call(this, record, key);
        };
      });
      canPrepare = false;
      prepared.push(await spend(8));
    }
    return { unprepared, prepared };
  });
  expect([isRising(unprepared), prepared.every(isRising)]).toEqual([false, false]);
  for (const ids of [unprepared, prepared.flat()]) expect(Math.max(...ids.map(Number))).toBeGreaterThan(150);
});

test('pending requests are resent in random order', async ({ tab }) => {
  const ids = await tab.evaluate(async () => {
    const ask = () => wallet.request({ issuer: 'club', count: 11, send: async () => [] });
    await ask();
    const { postMessage } = Worker.prototype;
    const ids: string[] = [];
    Worker.prototype.postMessage = function (call) {
      if (call.name === 'resume') ids.push(...call.args[1].map(({ id }: { id: string }) => id));
      postMessage.call(this, call);
    };
    await ask();
    return ids;
  });
  expect([ids.length, isRising(ids)]).toEqual([11, false]);
});
